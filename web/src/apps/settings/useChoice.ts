import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { asProblem, type Problem } from "../../api/problem";

/**
 * A setting with no Save button. A choice shows at once and falls back if it cannot be saved.
 * Saves go one at a time, so that the last choice is also the last to arrive.
 */
export function useChoice<T>(saved: T, save: (value: T) => Promise<unknown>) {
  const [state, setState] = useState<{
    wanted?: { value: T };
    outdated?: string;
    problem?: Problem;
  }>({});
  const latest = useRef<object>(null);
  const queue = useRef(Promise.resolve());
  const known = useRef("");
  known.current = JSON.stringify(saved);

  // The news can come a moment after the save has ended, and the old value must not flash.
  useLayoutEffect(() => {
    if (state.outdated && state.outdated !== known.current) setState({});
  });

  function choose(value: T): void {
    const wanted = { value };
    latest.current = wanted;
    setState({ wanted });
    queue.current = queue.current.then(async () => {
      if (latest.current !== wanted) return;
      const outdated = known.current;
      const problem = await save(value).then(() => undefined, asProblem);
      if (latest.current === wanted) setState(problem ? { problem } : { wanted, outdated });
    });
  }
  return { value: state.wanted ? state.wanted.value : saved, problem: state.problem, choose };
}
