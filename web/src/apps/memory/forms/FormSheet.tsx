import type { ComponentChildren } from "preact";
import { t } from "../../../i18n";
import { explainInMemory } from "../../../i18n/memory";
import { Button } from "../../../ui/Button";
import { Form } from "../../../ui/Form";
import { Notice } from "../../../ui/Notice";
import { Sheet } from "../../../ui/Sheet";
import { useAction } from "../../../ui/useAction";
import "./forms.css";

interface Props {
  title: string;
  save: () => Promise<unknown>;
  label?: string;
  incomplete?: boolean;
  /** For a form that another step may follow. */
  staysOpen?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** A form that closes once it is saved, and keeps what was typed when it is not. */
export function FormSheet(props: Props) {
  const { title, save, label, incomplete, staysOpen, onClose, children } = props;
  const { run, busy, problem } = useAction(async () => {
    await save();
    if (!staysOpen) onClose();
  });
  return (
    <Sheet title={title} onClose={onClose}>
      <div class="memory-form">
        <Form onSubmit={run}>
          {children}
          {problem && <Notice tone="bad">{explainInMemory(problem)}</Notice>}
          <Button submit primary busy={busy} disabled={incomplete}>
            {label ?? t().common.save}
          </Button>
        </Form>
      </div>
    </Sheet>
  );
}
