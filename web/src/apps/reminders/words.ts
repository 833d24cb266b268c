import type { Reminder } from "../../api/types";
import { currentDay, formatMoment, locale } from "../../i18n/format";
import { reminderText } from "../../i18n/reminders";

const DAY_MS = 86_400_000;

/** Of a date that was parsed without a time. */
export const weekdayOf = (date: Date) => (date.getUTCDay() + 6) % 7;

/** From Monday as 0. */
export const dayName = (day: number, weekday: "narrow" | "short" | "long") =>
  new Date(2024, 0, 1 + day).toLocaleDateString(locale.value, { weekday });

export const isWeekdays = ({ repeat, every, days }: Reminder) =>
  repeat === "weekly" && every === 1 && days.join() === "0,1,2,3,4";

/** Beyond tomorrow with its weekday, by which a wrong date is soonest noticed. */
export function timeOf({ at, local }: Reminder): string {
  const day = new Date(local.slice(0, 10));
  const isNear = day.getTime() / DAY_MS <= currentDay.value + 1;
  const moment = formatMoment(new Date(at));
  return isNear ? moment : `${dayName(weekdayOf(day), "short")} ${moment}`;
}

function repeatOf(reminder: Reminder): string | undefined {
  const { repeat, every, days } = reminder;
  const text = reminderText();
  if (repeat === "once") return undefined;
  if (isWeekdays(reminder)) return text.weekdays;
  const turn = text.every(repeat, every);
  if (repeat !== "weekly") return turn;
  return text.onDays(
    turn,
    days.map((day) => dayName(day, "short")),
  );
}

/** What there is to say besides its time: how it repeats, and how it stands. */
export function remarksOn(reminder: Reminder): string[] {
  const text = reminderText();
  const standing = reminder.state === "done" ? text.done : reminder.snoozed && text.snoozed;
  return [repeatOf(reminder), standing].filter((remark) => typeof remark === "string");
}
