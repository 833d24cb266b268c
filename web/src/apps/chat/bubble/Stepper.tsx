import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface Props {
  /** From 0. */
  at: number;
  count: number;
  labels: [earlier: string, later: string];
  onStep: (to: number) => void;
  children?: ComponentChildren;
}

/** ‹ 2/3 › under a bubble. */
export function Stepper({ at, count, labels, onStep, children }: Props) {
  const step = (to: number, label: string, Icon: typeof ChevronLeft) => {
    const beyond = to < 0 || to >= count;
    // A button that is disabled outright would drop the keyboard's focus.
    const run = () => beyond || onStep(to);
    return (
      <button type="button" aria-label={label} aria-disabled={beyond} onClick={run}>
        <Icon size={18} />
      </button>
    );
  };
  return (
    <div class="small-print of-companion versions">
      <p>
        {step(at - 1, labels[0], ChevronLeft)}
        <span aria-live="polite">{`${at + 1}/${count}`}</span>
        {step(at + 1, labels[1], ChevronRight)}
        {children}
      </p>
    </div>
  );
}
