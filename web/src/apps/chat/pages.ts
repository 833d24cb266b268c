import { answer, api } from "../../api/client";
import { Problem } from "../../api/problem";
import type { Message } from "../../api/types";

const PAGE_SIZE = 50;
// Until a reload ends, text that was removed may still be showing.
const TIMEOUT_MS = 15_000;

export type Side = "older" | "newer";

/** Messages with no gap, oldest first, and the cursor of what lies beyond each end, if any does. */
export type Stretch = { messages: Message[] } & Record<Side, string | null>;

export interface Page {
  messages: Message[];
  next: string | null;
}

export async function fetchPage(slug: string, side: Side, from?: string, limit = PAGE_SIZE) {
  const query = {
    ...(side === "older" ? { cursor: from } : { after: from }),
    limit,
    notices: true,
  };
  const { items, next } = await answer(
    api.GET("/api/companions/{slug}/messages", {
      params: { path: { slug }, query },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }),
  );
  return { messages: items.reverse(), next };
}

/** A page to each side of a place, whether or not a message is still there; or the latest page. */
export async function fetchAround(slug: string, order: string | null): Promise<Stretch> {
  const after = order ? await fetchPage(slug, "newer", order) : { messages: [], next: null };
  const upTo = await fetchPage(slug, "older", after.messages[0]?.order);
  return { messages: [...upTo.messages, ...after.messages], older: upTo.next, newer: after.next };
}

/** The same for a message at hand, whose two sides can be asked for at once. */
export async function fetchBeside(slug: string, message: Message): Promise<Stretch> {
  const [before, after] = await Promise.all([
    fetchPage(slug, "older", message.order, PAGE_SIZE / 2),
    fetchPage(slug, "newer", message.order, PAGE_SIZE / 2),
  ]);
  const messages = [...before.messages, message, ...after.messages];
  return { messages, older: before.next, newer: after.next };
}

export type Absence = "erased" | "trashed" | "missing";

/** A message, or why it is not in the chat. */
export async function locate(slug: string, id: string): Promise<Message | Absence> {
  const params = { path: { slug, id } };
  try {
    return await answer(api.GET("/api/companions/{slug}/messages/{id}", { params }));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.status === 410) return "erased";
    if (error.code === "trashed") return "trashed";
    if ([400, 404, 422].includes(error.status)) return "missing";
    throw error;
  }
}
