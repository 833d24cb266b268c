import { useState } from "preact/hooks";
import type { Companion, Reminder } from "../../api/types";
import { t } from "../../i18n";
import { browserTimeZone, timeZone } from "../../i18n/format";
import { reminderFormText } from "../../i18n/reminderForms";
import { reminderText } from "../../i18n/reminders";
import { Button } from "../../ui/Button";
import { DateField } from "../../ui/DateField";
import { Form, Select, TextField } from "../../ui/Form";
import { ProblemNotice } from "../../ui/Notice";
import { Sheet } from "../../ui/Sheet";
import { useAction } from "../../ui/useAction";
import * as calls from "./calls";
import { Draft, type Repeat } from "./draft";
import { dayName } from "./words";

const MOST_CHARACTERS = 500;
const SHORTEST_MONTH = 28;
const UNITS = ["daily", "weekly", "monthly", "yearly"] as const;

interface Props {
  reminder?: Reminder;
  /** For a new one: who may deliver it, the likeliest first. */
  companions?: Companion[];
  onClose: () => void;
}

export function ReminderForm({ reminder, companions = [], onClose }: Props) {
  const text = reminderFormText();
  const [draft] = useState(() => new Draft(reminder));
  const [slug, setSlug] = useState(companions[0]?.slug ?? "");
  const save = useAction(async () => {
    await (reminder ? calls.change(reminder, draft.change) : calls.add(slug, draft.change));
    onClose();
  });
  const repeats = draft.repeat.value !== "once";
  return (
    <Sheet title={reminder ? text.editTitle : text.add} onClose={onClose}>
      <Form onSubmit={save.run} onEdit={save.reset}>
        <TextField
          label={text.words}
          value={draft.text}
          placeholder={text.wordsExample}
          maxLength={MOST_CHARACTERS}
          required
        />
        <div class="reminder-pair">
          <DateField label={repeats ? text.firstDate : text.date} value={draft.date} required />
          <DateField label={text.time} value={draft.time} time required />
        </div>
        <Repeating draft={draft} />
        {companions.length > 1 && (
          <Select
            label={text.from}
            value={slug}
            options={companions.map((one) => [one.slug, one.name])}
            onChange={setSlug}
          />
        )}
        {timeZone.value !== browserTimeZone() && (
          <p class="hint aside">{text.inZone(timeZone.value)}</p>
        )}
        <ProblemNotice problem={save.problem} />
        <Button submit primary busy={save.busy} disabled={!draft.text.value.trim()}>
          {t().common.save}
        </Button>
      </Form>
    </Sheet>
  );
}

function Repeating({ draft }: { draft: Draft }) {
  const text = reminderFormText();
  const { every, weekdays } = reminderText();
  const repeat = draft.repeat.value;
  const unit = UNITS.find((one) => one === repeat);
  const count = Math.max(1, Number(draft.every.value) || 1);
  const options: [Repeat, string][] = UNITS.map((one) => [one, every(one, count)]);
  options.splice(1, 0, ["weekdays", weekdays]);
  const isLate = repeat === "monthly" && Number(draft.date.value.slice(8)) > SHORTEST_MONTH;
  return (
    <>
      <div class="reminder-pair">
        <Select
          label={text.repeat}
          value={repeat}
          options={[["once", text.never], ...options]}
          onChange={(chosen) => {
            draft.repeat.value = chosen as Repeat;
          }}
        />
        {unit && (
          <TextField
            label={text.units[unit]}
            type="number"
            value={draft.every}
            min={1}
            max={99}
            required
          />
        )}
      </div>
      {isLate && <p class="hint aside">{text.shortMonths}</p>}
      {repeat === "weekly" && (
        <fieldset>
          <legend class="field-label">{text.days}</legend>
          <div class="reminder-days">
            {[0, 1, 2, 3, 4, 5, 6].map((day) => (
              <button
                key={day}
                type="button"
                aria-label={dayName(day, "long")}
                aria-pressed={draft.days.includes(day)}
                onClick={() => draft.toggle(day)}
              >
                <span>{dayName(day, "narrow")}</span>
              </button>
            ))}
          </div>
        </fieldset>
      )}
    </>
  );
}
