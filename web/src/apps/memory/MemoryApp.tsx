import { Pending } from "../../ui/State";

export function MemoryApp(_: { slug: string; path: string[] }) {
  return <Pending />;
}
