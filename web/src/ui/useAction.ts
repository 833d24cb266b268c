import { useState } from "preact/hooks";
import { asProblem, type Problem } from "../api/problem";

interface Outcome<T> {
  busy: boolean;
  done: boolean;
  result?: T;
  problem?: Problem;
}

const IDLE = { busy: false, done: false };

/** Something the user sets off, with its busy state and its outcome. */
export function useAction<Args extends unknown[], T>(action: (...args: Args) => Promise<T>) {
  const [outcome, setOutcome] = useState<Outcome<T>>(IDLE);
  async function run(...args: Args): Promise<void> {
    setOutcome({ busy: true, done: false });
    try {
      setOutcome({ busy: false, done: true, result: await action(...args) });
    } catch (error) {
      setOutcome({ ...IDLE, problem: asProblem(error) });
    }
  }
  return { ...outcome, run, reset: () => setOutcome(IDLE) };
}
