import { AlarmClock, AlarmClockCheck, AlarmClockOff, Repeat } from "lucide-preact";
import type { Reminder } from "../../api/types";
import { reminderText } from "../../i18n/reminders";
import { classes } from "../../ui/classes";
import { remarksOn, timeOf } from "./words";
import "./card.css";

function iconOf({ state, repeat }: Reminder) {
  if (state === "waiting") return repeat === "once" ? AlarmClock : Repeat;
  return state === "done" ? AlarmClockCheck : AlarmClockOff;
}

/** A reminder in an icon and a few lines. `from` is its companion's name, where that is not clear. */
export function ReminderWords({ reminder, from }: { reminder: Reminder; from?: string }) {
  const text = reminderText();
  const { state } = reminder;
  const Icon = iconOf(reminder);
  const isOff = state === "cancelled" || state === "paused";
  const remarks = isOff ? [] : remarksOn(reminder);
  if (state === "paused" && !reminder.text) remarks.push(text.pausedWhy);
  if (from) remarks.push(from);
  return (
    <span class={classes("reminder-words", { faded: state !== "waiting" })}>
      <span class="reminder-icon">
        <Icon size={18} role="img" aria-label={text.one} />
      </span>
      <span class="reminder-lines">
        <strong>{isOff ? text[state] : timeOf(reminder)}</strong>
        {reminder.text && <bdi class="reminder-text">{reminder.text}</bdi>}
        {remarks.length > 0 && <span class="hint">{remarks.join(" · ")}</span>}
      </span>
    </span>
  );
}
