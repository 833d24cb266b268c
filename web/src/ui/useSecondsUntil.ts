import { useEffect, useState } from "preact/hooks";

/** Whole seconds left until `moment`, counting down to 0. */
export function useSecondsUntil(moment: number): number {
  const [, tick] = useState(0);
  const seconds = Math.max(0, Math.ceil((moment - Date.now()) / 1000));
  const running = seconds > 0;
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(timer);
  }, [running]);
  return seconds;
}
