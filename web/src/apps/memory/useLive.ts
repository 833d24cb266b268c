import { useEffect, useRef, useState } from "preact/hooks";
import { changesOf } from "../../api/changes";
import { asProblem, type Problem } from "../../api/problem";
import { useMemory } from "./context";

// Reflection and imports send events in bursts.
const PAUSE_MS = 150;

export interface Live<T> {
  data?: T;
  problem?: Problem;
  reload: () => void;
}

/** Loads, and loads again when the memory or `question` changes: never twice at the same time. */
export function useLive<T>(load: () => Promise<T>, question?: unknown): Live<T> {
  const changes = changesOf(useMemory().slug).value;
  const [state, setState] = useState<{ data?: T; problem?: Problem }>({});
  const job = useRef({ load, running: false, wanted: false }).current;
  job.load = load;

  async function run(): Promise<void> {
    job.wanted = true;
    if (job.running) return;
    job.running = true;
    while (job.wanted) {
      job.wanted = false;
      try {
        setState({ data: await job.load() });
      } catch (error) {
        const problem = asProblem(error);
        setState(({ data }) => ({ data, problem }));
      }
      if (job.wanted) await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
    job.running = false;
  }

  useEffect(() => {
    void run();
    return () => {
      job.wanted = false;
    };
  }, [changes, question]);

  function reload(): void {
    setState(({ data }) => ({ data }));
    void run();
  }
  return { ...state, reload };
}
