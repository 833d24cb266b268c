import { Problem } from "../../../api/problem";
import { t } from "../../../i18n";
import { appearanceText } from "../../../i18n/appearance";

/** Throws an upload's problem again, in the user's language where we know its code. */
export function inOwnWords(problem: Problem): never {
  const sentences: Record<string, string> = {
    ...t().composer.refusals,
    ...appearanceText().refusals,
  };
  throw new Problem(problem.code, sentences[problem.code] ?? problem.detail);
}
