import { type Signal, signal } from "@preact/signals";
import type { components } from "../../../api/schema";

export type Quote = NonNullable<components["schemas"]["BubbleView"]["quote"]>;

const quotes = new Map<string, Signal<Quote | null>>();

export function quoteInDraft(slug: string, { id, role, kind, text }: Quote): void {
  quotes.set(slug, signal({ id, role, kind, text }));
}
