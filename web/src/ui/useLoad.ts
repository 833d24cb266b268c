import { useEffect, useState } from "preact/hooks";
import { asProblem, type Problem } from "../api/problem";

const POLL_MS = 1000;

/** Loads on mount and on `reload`, and again every second for as long as `pollWhile` holds. */
export function useLoad<T>(load: () => Promise<T>, pollWhile?: (data: T) => boolean) {
  const [state, setState] = useState<{ data?: T; problem?: Problem }>({});
  const [round, setRound] = useState(0);

  useEffect(() => {
    let current = true;
    let timer: number | undefined;
    let data = state.data;
    async function poll(): Promise<void> {
      let problem: Problem | undefined;
      try {
        if (!(data && document.hidden)) data = await load();
      } catch (error) {
        problem = asProblem(error);
      }
      if (!current) return;
      setState({ data, problem });
      if (data && pollWhile?.(data)) timer = setTimeout(poll, POLL_MS);
    }
    void poll();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [round]);

  function reload(): void {
    setState(({ data }) => ({ data }));
    setRound((round) => round + 1);
  }
  return { ...state, reload };
}
