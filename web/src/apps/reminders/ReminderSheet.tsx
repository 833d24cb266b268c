import { AlarmClockOff, List, Pencil, Trash2, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Reminder } from "../../api/types";
import { reminderFormText } from "../../i18n/reminderForms";
import { reminderText } from "../../i18n/reminders";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/Notice";
import { Row, RowIcon } from "../../ui/Row";
import { Sheet } from "../../ui/Sheet";
import { toast } from "../../ui/Toast";
import { useAction } from "../../ui/useAction";
import * as calls from "./calls";
import { ReminderForm } from "./ReminderForm";
import { ReminderWords } from "./ReminderWords";
import { timeOf } from "./words";
import "./reminders.css";

const MINUTE_MS = 60_000;
const SNOOZES = { tenMinutes: 10, hour: 60, day: 24 * 60 };

interface Props {
  reminder: Reminder;
  /** Opened from a delivery, so that a snooze counts from now. */
  delivered?: boolean;
  onAll?: () => void;
  onClose: () => void;
}

/** All that can be done with one reminder. */
export function ReminderSheet({ reminder, delivered, onAll, onClose }: Props) {
  const text = reminderFormText();
  const [step, setStep] = useState<"edit" | "cancel">();
  const action = useAction(async (work: () => Promise<unknown>) => {
    await work();
    onClose();
  });
  const { state, repeat } = reminder;
  const fromNow = delivered || state === "done";

  async function snooze(minutes: number): Promise<void> {
    const later = new Date(Date.parse(reminder.at) + minutes * MINUTE_MS).toISOString();
    const snoozed = await calls.snooze(reminder, { minutes, until: fromNow ? undefined : later });
    toast(reminderText().snoozedUntil(timeOf(snoozed)));
  }
  const cancel = () => action.run(() => calls.cancel(reminder));

  if (step === "edit") return <ReminderForm reminder={reminder} onClose={onClose} />;
  if (step === "cancel") {
    return (
      <Sheet key="cancel" title={text.confirmTitle} onClose={onClose}>
        <p class="aside">{repeat === "once" ? text.confirmOnce : text.confirmRepeating}</p>
        <ProblemNotice problem={action.problem} />
        <div class="buttons">
          <Button onClick={onClose}>{text.keep}</Button>
          <Button danger busy={action.busy} onClick={cancel}>
            {text.cancel}
          </Button>
        </div>
      </Sheet>
    );
  }
  const row = (icon: typeof Pencil, title: string, onClick: () => void) => (
    <Row picture={<RowIcon icon={icon} />} title={title} onClick={onClick} />
  );
  return (
    <Sheet key="menu" title={reminderText().one} onClose={onClose}>
      <div class="stack reminder-menu">
        <div class="card">
          <ReminderWords reminder={reminder} />
        </div>
        {state !== "cancelled" && (
          <fieldset>
            <legend class="field-label">{fromNow ? text.again : text.postpone}</legend>
            <div class="buttons">
              {Object.entries(SNOOZES).map(([name, minutes]) => (
                <Button
                  key={name}
                  disabled={action.busy}
                  onClick={() => action.run(() => snooze(minutes))}
                >
                  {text[name as keyof typeof SNOOZES]}
                </Button>
              ))}
            </div>
          </fieldset>
        )}
        <ProblemNotice problem={action.problem} />
        <div class="rows">
          {state === "cancelled"
            ? row(Undo2, text.bringBack, () => action.run(() => calls.change(reminder, {})))
            : row(Pencil, text.edit, () => setStep("edit"))}
          {state === "waiting"
            ? row(AlarmClockOff, text.cancel, () => setStep("cancel"))
            : row(Trash2, text.remove, cancel)}
          {onAll && row(List, text.all, onAll)}
        </div>
      </div>
    </Sheet>
  );
}
