// Days (2026-05-01) and months (2026-05) of the calendar. They are in no zone, so UTC stands in.

import { locale } from "../../../i18n/format";
import { searchText } from "../../../i18n/search";

const format = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(locale.value, { ...options, timeZone: "UTC" });

export const formatMonth = (month: string) =>
  format({ year: "numeric", month: "long" }).format(new Date(month));

export function formatDays(since: string, until: string): string {
  const medium = format({ dateStyle: "medium" });
  if (since && until) return medium.formatRange(new Date(since), new Date(until));
  const day = medium.format(new Date(since || until));
  return since ? searchText().sinceDay(day) : searchText().untilDay(day);
}

export function addMonths(month: string, count: number): string {
  const date = new Date(month);
  date.setUTCMonth(date.getUTCMonth() + count);
  return date.toISOString().slice(0, 7);
}

/** A month as a wall calendar has it, with `blanks` places before its first day. */
export function layOut(month: string) {
  const firstWeekday = /^en(-US|-CA)?$/.test(locale.value) ? 0 : 1;
  const start = new Date(month);
  const dayAt = (offset: number) => new Date(start.getTime() + offset * 86_400_000);
  const blanks = (start.getUTCDay() - firstWeekday + 7) % 7;
  const [narrow, long] = [format({ weekday: "narrow" }), format({ dateStyle: "long" })];
  return {
    blanks,
    weekdays: Array.from({ length: 7 }, (_, index) => narrow.format(dayAt(index - blanks))),
    days: Array.from({ length: 31 }, (_, index) => dayAt(index))
      .map((day) => ({ date: day.toISOString().slice(0, 10), name: long.format(day) }))
      .filter(({ date }) => date.startsWith(month)),
  };
}
