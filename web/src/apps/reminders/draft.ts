import { signal } from "@preact/signals";
import type { Reminder } from "../../api/types";
import { timeZone } from "../../i18n/format";
import type { Change } from "./calls";
import { isWeekdays, weekdayOf } from "./words";

const HOUR_MS = 3_600_000;

export type Repeat = NonNullable<Change["repeat"]>;

/** The next full hour on the account's clock. Swedish writes dates as ISO 8601 does. */
function nextHour(): string {
  const soon = new Date(Date.now() + HOUR_MS).toLocaleString("sv", { timeZone: timeZone.value });
  return `${soon.slice(0, 10)}T${soon.slice(11, 13)}:00`;
}

/** What a reminder's form holds. */
export class Draft {
  readonly text = signal("");
  readonly date = signal("");
  readonly time = signal("");
  readonly repeat = signal<Repeat>("once");
  readonly every = signal("1");
  /** Null until the user chooses: it is then the date's own weekday. */
  readonly chosenDays = signal<number[] | null>(null);
  private readonly before: string;

  constructor(reminder?: Reminder) {
    const local = reminder?.[reminder.repeat === "once" ? "local" : "start"] ?? nextHour();
    this.date.value = local.slice(0, 10);
    this.time.value = local.slice(11, 16);
    if (reminder) {
      this.text.value = reminder.text;
      this.repeat.value = isWeekdays(reminder) ? "weekdays" : reminder.repeat;
      this.every.value = String(reminder.every);
      this.chosenDays.value = reminder.days.length > 0 ? reminder.days : null;
    }
    this.before = JSON.stringify(reminder && this.timing);
  }

  get days(): number[] {
    return this.chosenDays.value ?? [weekdayOf(new Date(this.date.value))];
  }

  /** The last day cannot be taken away. */
  toggle(day: number): void {
    const others = this.days.filter((one) => one !== day);
    const days = this.days.includes(day) ? others : [...others, day];
    if (days.length > 0) this.chosenDays.value = days;
  }

  /** A time that was not touched is not sent, so that its seconds and its snooze stay. */
  get change(): Change & { text: string } {
    const { timing } = this;
    return { ...(JSON.stringify(timing) !== this.before && timing), text: this.text.value };
  }

  private get timing(): Change {
    const repeat = this.repeat.value;
    return {
      local: `${this.date.value}T${this.time.value}`,
      repeat,
      every: repeat === "once" || repeat === "weekdays" ? 1 : Number(this.every.value),
      days: repeat === "weekly" ? this.days : [],
    };
  }
}
