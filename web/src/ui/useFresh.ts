import { useEffect, useState } from "preact/hooks";
import { changesOf } from "../api/changes";
import { asProblem, type Problem } from "../api/problem";

/** Loads what can be erased, again after each change. Unlike `useLoad`, a failure keeps nothing. */
export function useFresh<T>(slug: string, load: () => Promise<T>) {
  const [state, setState] = useState<{ data?: T; problem?: Problem }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let current = true;
    load().then(
      (data) => current && setState({ data }),
      (error) => current && setState({ problem: asProblem(error) }),
    );
    return () => {
      current = false;
    };
  }, [round, changesOf(slug).value]);

  function reload(): void {
    setState({});
    setRound(round + 1);
  }
  return { ...state, reload };
}
