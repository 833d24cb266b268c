import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { DiscardSheet } from "../../../ui/DiscardSheet";
import { Form } from "../../../ui/Form";
import { Sheet } from "../../../ui/Sheet";
import { useAction } from "../../../ui/useAction";
import { SaveButton } from "../SaveButton";

interface Props {
  title: string;
  edited: boolean;
  save: () => Promise<unknown>;
  /** Called after `save` too. */
  onClose: () => void;
  beside?: ComponentChildren;
  children: ComponentChildren;
}

/** A form that asks before its edits are thrown away. */
export function FormSheet({ title, edited, save, onClose, beside, children }: Props) {
  const [leaving, setLeaving] = useState(false);
  const action = useAction(async () => {
    if (edited) await save();
    onClose();
  });
  if (leaving) return <DiscardSheet onDiscard={onClose} onStay={() => setLeaving(false)} />;
  return (
    <Sheet title={title} onClose={edited ? () => setLeaving(true) : onClose}>
      <div class="character-form">
        <Form onSubmit={action.run}>
          {children}
          <div class="stack tight form-end">
            <SaveButton action={action}>{beside}</SaveButton>
          </div>
        </Form>
      </div>
    </Sheet>
  );
}
