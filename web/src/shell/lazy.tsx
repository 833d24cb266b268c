import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem } from "../api/problem";
import { Pending } from "../ui/State";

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
    useEffect(() => {
      if (Loaded) return;
      load().then(
        (component) => {
          Loaded = component;
          setReady(true);
        },
        () => setProblem(new Problem("no_answer")),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    if (quiet && !problem) return null;
    // Browsers remember a failed import, so only a reload tries again.
    return <Pending problem={problem} retry={() => location.reload()} />;
  };
}
