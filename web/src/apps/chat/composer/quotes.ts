import type { Message } from "../../../api/types";

export type Quote = NonNullable<Message["quote"]>;

// As many as the server shows.
const QUOTED_CHARACTERS = 140;

export function quoteOf({ id, role, kind, text }: Quote): Quote {
  return { id, role, kind, text: [...text].slice(0, QUOTED_CHARACTERS).join("") };
}
