import { useLayoutEffect, useRef } from "preact/hooks";
import { openLayer } from "../shell/route";

/** While the component is shown, the back gesture calls `close` instead of leaving the screen. */
export function useBackCloses(close: () => void): void {
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => openLayer(() => latest.current()), []);
}
