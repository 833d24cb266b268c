import { useLayoutEffect } from "preact/hooks";
import { replace, route } from "./route";

export function Redirect({ to }: { to: string }) {
  useLayoutEffect(() => replace(to), [to, route.value]);
  return null;
}
