import type { Companion, Message } from "../../../api/types";
import { t } from "../../../i18n";
import type { Chat } from "../chat";
import { withoutMarks } from "../text/shield";

type Quoted = NonNullable<Message["quote"]>;

/** A message in a line of words, whatever its kind. */
export function inBrief({ kind, text }: Quoted): string {
  return kind === "text" || kind === "notice" ? text : `[${t().chat[kind]}] ${text}`.trim();
}

interface Props {
  quote: Quoted;
  /** The id of the message that quotes. */
  of: string;
  chat: Chat;
  companion: Companion;
}

export function Quote({ quote, of, chat, companion }: Props) {
  const speaker = quote.role === "user" ? undefined : companion.name;
  return (
    <button
      type="button"
      class="bubble-quote"
      title={t().chat.toQuoted}
      onClick={() => chat.followQuote(quote.id, of)}
    >
      <span>
        <strong>{t().chat.says(speaker)}</strong>{" "}
        {speaker ? withoutMarks(inBrief(quote)) : inBrief(quote)}
      </span>
    </button>
  );
}
