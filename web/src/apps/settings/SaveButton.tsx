import { Check } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Problem } from "../../api/problem";
import { t } from "../../i18n";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/Notice";

interface Props {
  action: { busy: boolean; done: boolean; problem?: Problem };
  label?: string;
  /** Other buttons, to stand beside it. */
  children?: ComponentChildren;
}

/** The end of a form: why saving failed, and the button, which says when it has worked. */
export function SaveButton({ action, label, children }: Props) {
  return (
    <>
      <ProblemNotice problem={action.problem} />
      <div class="buttons">
        {children}
        <Button submit primary busy={action.busy}>
          {action.done && <Check size={18} />}
          <span aria-live="polite">
            {action.done ? t().common.saved : (label ?? t().common.save)}
          </span>
        </Button>
      </div>
    </>
  );
}
