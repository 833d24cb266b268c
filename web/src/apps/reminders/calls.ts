import { answer, api, ofCompanion } from "../../api/client";
import { Problem } from "../../api/problem";
import type { components } from "../../api/schema";
import type { Reminder } from "../../api/types";
import { reminderFormText } from "../../i18n/reminderForms";

export type Change = components["schemas"]["ReminderChange"];
export type Listed = "waiting" | "done";

const ONE = "/api/companions/{slug}/reminders/{id}";

const naming = ({ companion, id }: Reminder) => ({ params: { path: { slug: companion, id } } });

/** Puts the server's refusal in the user's language. */
function explained(error: unknown): never {
  const known: Record<string, string | undefined> = reminderFormText().problems;
  const detail = error instanceof Problem && known[error.code];
  throw detail ? new Problem(error.code, detail, error.status) : error;
}

export const add = (slug: string, body: Change & { text: string }) =>
  answer(api.POST("/api/companions/{slug}/reminders", { ...ofCompanion(slug), body })).catch(
    explained,
  );

export const change = (reminder: Reminder, body: Change) =>
  answer(api.PATCH(ONE, { ...naming(reminder), body })).catch(explained);

export const snooze = (reminder: Reminder, body: { minutes: number; until?: string }) =>
  answer(api.POST(`${ONE}/snooze`, { ...naming(reminder), body })).catch(explained);

export const cancel = (reminder: Reminder) =>
  answer(api.DELETE(ONE, naming(reminder))).catch(explained);

/** The first so many pages. */
export async function list(state: Listed, pages: number) {
  const items: Reminder[] = [];
  let cursor: string | null = null;
  do {
    const query: { state: Listed; cursor?: string } = { state, cursor: cursor ?? undefined };
    const page = await answer(api.GET("/api/reminders", { params: { query } }));
    items.push(...page.items);
    cursor = page.next;
  } while (cursor && --pages > 0);
  return { state, items, more: !!cursor };
}
