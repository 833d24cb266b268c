import type { ComponentType } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Problem } from "../api/problem";
import { Pending } from "../ui/State";
import { checkVersion, takeNewVersion } from "./pwa/version";

/**
 * A component whose code is fetched when it is first shown:
 * `const Viewer = lazy(() => import("./Viewer").then((file) => file.Viewer))`.
 * A `quiet` one, such as a sheet, takes no room until it is there.
 */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  { quiet = false } = {},
) {
  let Loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props) {
    const [problem, setProblem] = useState<Problem>();
    const [, setReady] = useState(false);
    async function fetchCode(): Promise<void> {
      try {
        Loaded = await load();
        setReady(true);
      } catch {
        // After an upgrade the old version's files are gone.
        await checkVersion();
        if (!takeNewVersion()) setProblem(new Problem("no_answer"));
      }
    }
    useLayoutEffect(() => {
      if (!Loaded) void fetchCode();
    }, []);
    if (Loaded) return <Loaded {...props} />;
    if (quiet && !problem) return null;
    // Browsers remember a failed import, so only a reload tries again.
    return <Pending problem={problem} retry={() => location.reload()} />;
  };
}
