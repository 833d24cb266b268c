import type { components } from "../../../api/schema";
import { language } from "../../../i18n";
import { formatNumber } from "../../../i18n/format";
import { usageText } from "../../../i18n/usage";

export type Day = components["schemas"]["DayUsage"];
export type Usage = Omit<Day, "date">;

/** There were calls, and not one said what it used. */
export const isUnknown = (usage: Usage) =>
  usage.calls > 0 && usage.calls === usage.unreported_calls;

/** The input that a day's rate is a share of: calls that gave no cached figure are not in it. */
function ratedTokens({ cache_hit_rate: rate, cached_tokens, input_tokens }: Day): number {
  if (rate === null) return 0;
  return rate > 0 ? cached_tokens / rate : input_tokens;
}

export function totalOf(days: Day[]): Usage {
  const sum = (of: (day: Day) => number) => days.reduce((total, day) => total + of(day), 0);
  const [cached, rated] = [sum((day) => day.cached_tokens), sum(ratedTokens)];
  return {
    calls: sum((day) => day.calls),
    unreported_calls: sum((day) => day.unreported_calls),
    input_tokens: sum((day) => day.input_tokens),
    cached_tokens: cached,
    output_tokens: sum((day) => day.output_tokens),
    cache_hit_rate: rated > 0 ? cached / rated : null,
  };
}

/** The four figures as words, with "unknown" where a zero would mislead. */
export function figuresOf(usage: Usage, format = formatNumber) {
  const { unknown } = usageText();
  const rate = usage.cache_hit_rate;
  const tokens = (count: number) => (isUnknown(usage) ? unknown : format(count));
  const noRate = usage.calls > 0 ? unknown : "–";
  return {
    input: tokens(usage.input_tokens),
    cached: rate === null && usage.calls > 0 ? unknown : format(usage.cached_tokens),
    output: tokens(usage.output_tokens),
    rate: rate === null ? noRate : `${Math.round(rate * 100)}%`,
  };
}

export const FIGURES = ["input", "cached", "output", "rate"] as const;

export const formatShort = (count: number) =>
  count.toLocaleString(language.value, { notation: "compact", maximumFractionDigits: 1 });

// The date is already the account's own, and must not pass through a time zone again.
export const formatDate = (date: string) =>
  new Date(date).toLocaleDateString(language.value, {
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });
