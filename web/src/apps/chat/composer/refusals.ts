import type { Problem } from "../../../api/problem";
import { t } from "../../../i18n";

/** Whether the same call may succeed later: there is no network, no server, or no sign-in. */
export const isPassing = ({ code, status }: Problem) =>
  status === 0 ? code === "no_answer" : status > 500 || [401, 408, 429].includes(status);

/** A refusal of a message or a picture, in our own words where we have some. */
export function reasonOf({ code, detail, status }: Problem): { code: string; detail: string } {
  const { refusals } = t().composer;
  // A reverse proxy has a limit of its own, and answers with a page.
  if (status === 413) return { code: "too_large", detail: detail || refusals.too_large };
  return { code, detail: (refusals as Record<string, string>)[code] ?? detail };
}
