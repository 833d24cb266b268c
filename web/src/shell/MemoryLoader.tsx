import { Problem } from "../api/problem";
import { Pending } from "../ui/State";
import { useLoad } from "../ui/useLoad";

const load = () =>
  import("../apps/memory/MemoryApp").catch(() => {
    throw new Problem("no_answer");
  });

/** The Memory app's code is fetched when it is first opened. */
export function MemoryLoader(props: { slug: string; path: string[] }) {
  const { data, problem } = useLoad(load);
  // Browsers remember a failed import, and after an upgrade the old file is gone.
  if (!data) return <Pending problem={problem} retry={() => location.reload()} />;
  return <data.MemoryApp {...props} />;
}
