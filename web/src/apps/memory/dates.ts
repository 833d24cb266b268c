/** Days of the calendar, always in the account's time zone. */

import { computed } from "@preact/signals";
import { language } from "../../i18n";
import { timeZone } from "../../i18n/format";
import { thingText } from "../../i18n/things";
import type { Certainty } from "./types";

const DAY_MS = 86_400_000;

const formats = computed(() => {
  const english = /^en-[A-Z]{2}$/.test(navigator.language) ? navigator.language : "en";
  function formatter(options: Intl.DateTimeFormatOptions, locale?: string) {
    locale ??= language.value === "zh" ? "zh-CN" : english;
    try {
      return new Intl.DateTimeFormat(locale, { ...options, timeZone: timeZone.value });
    } catch {
      // The zone is newer than this browser.
      return new Intl.DateTimeFormat(locale, options);
    }
  }
  const day = { year: "numeric", month: "short", day: "numeric" } as const;
  return {
    exact: formatter({ ...day, hour: "numeric", minute: "2-digit" }),
    day: formatter(day),
    month: formatter({ year: "numeric", month: "long" }),
    year: formatter({ year: "numeric" }),
    // Swedish dates are written as ISO 8601 writes them.
    wall: formatter({ dateStyle: "short", timeStyle: "medium" }, "sv"),
  };
});

export const formatDay = (moment: string) => formats.value.day.format(new Date(moment));

/** A time no more exactly than it is known: a month must not look like its first day. */
export function formatRoughly(moment: string, certainty: Certainty): string {
  if (certainty === "unknown") return thingText().sometime;
  if (certainty === "week") return thingText().aroundDay(formatDay(moment));
  return formats.value[certainty].format(new Date(moment));
}

/** What a clock on the wall showed, as `2024-05-01T20:30:00`. */
const wallTime = (moment: Date) => formats.value.wall.format(moment).replace(" ", "T");

/** A moment's day and time of day, as `<input>` elements hold them. */
export const dayOf = (moment?: string | null) =>
  moment ? wallTime(new Date(moment)).slice(0, 10) : "";
export const timeOf = (moment: string) => wallTime(new Date(moment)).slice(11, 16);
export const today = () => dayOf(new Date().toISOString());

export function momentOf(day: string, time = "00:00"): string {
  const wanted = Date.parse(`${day}T${time}Z`);
  const nearer = (guess: number) => guess + wanted - Date.parse(`${wallTime(new Date(guess))}Z`);
  // Twice, since the first guess may lie across a change to summer time.
  return new Date(nearer(nearer(wanted))).toISOString();
}

export const endOf = (day: string) => momentOf(day, "23:59:59").replace(".000Z", ".999999Z");

export const daysUntil = (moment: string) =>
  Math.max(0, Math.round((Date.parse(moment) - Date.now()) / DAY_MS));
