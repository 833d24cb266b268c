import { memoryText } from "../../../i18n/memory";
import { formatDay } from "../dates";
import type { Fact } from "../types";

/** When a fact was true, as far as that is known. */
export function spanOf({ valid_at, invalid_at, at, tense }: Fact): string {
  const text = memoryText().story;
  if (valid_at && invalid_at) return `${formatDay(valid_at)} – ${formatDay(invalid_at)}`;
  if (invalid_at) return text.until(formatDay(invalid_at));
  if (!valid_at) return text.knownSince(formatDay(at));
  return (tense === "future" ? text.from : text.since)(formatDay(valid_at));
}
