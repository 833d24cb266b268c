import { useState } from "preact/hooks";
import type { Companion, Message } from "../../api/types";
import { explain, t } from "../../i18n";
import { formatMoment } from "../../i18n/format";
import { classes } from "../../ui/classes";
import { Bubble } from "./Bubble";
import type { Chat } from "./chat";
import type { Outbox, Unsent } from "./composer/outbox";
import type { Handling } from "./Handle";

const DIVIDER_GAP_MS = 10 * 60_000;

interface Props extends Handling {
  chat: Chat;
  companion: Companion;
  messages: Message[];
  unsent: Unsent[];
  /** The order of the message that was just jumped to. */
  marked?: string | null;
}

const roleOf = (message: Message | Unsent) => ("role" in message ? message.role : "user");

export function MessageList({ chat, companion, messages, unsent, marked, ...handling }: Props) {
  const [focused, setFocused] = useState<string>();
  const tabStop = messages.find(({ id }) => id === focused) ?? messages.at(-1);
  // One keyed list, so that a bubble stays the same element once the server confirms it.
  const all = [...messages, ...unsent];
  const rows = all.flatMap((message, index) => {
    const before = all[index - 1];
    const divided = !before || Date.parse(message.at) - Date.parse(before.at) > DIVIDER_GAP_MS;
    const pending = "role" in message ? undefined : message;
    return [
      divided && <Divider key={`time/${message.id}`} at={message.at} />,
      <Bubble
        key={message.id}
        message={message}
        companion={roleOf(message) === "user" ? undefined : companion}
        first={divided || roleOf(before) !== roleOf(message)}
        marked={"order" in message && message.order === marked}
        tabStop={message === tabStop}
        {...handling}
      />,
      pending?.problem && (
        <NotSent key={`problem/${message.id}`} message={pending} outbox={chat.outbox} />
      ),
    ].filter(Boolean);
  });
  const { older, newer } = chat.history;
  const onFocusIn = ({ target }: FocusEvent) =>
    setFocused((target as Element).closest<HTMLElement>(".message")?.dataset.id);
  return (
    <div
      role="log"
      class={classes("", { selecting: handling.selection })}
      aria-label={t().chat.messages}
      aria-busy={older.loading.value || newer.loading.value}
      onFocusIn={onFocusIn}
    >
      {rows}
    </div>
  );
}

function Divider({ at }: { at: string }) {
  return (
    <time class="divider" dateTime={at}>
      {formatMoment(new Date(at))}
    </time>
  );
}

function NotSent({ message, outbox }: { message: Unsent; outbox: Outbox }) {
  const text = t().chat;
  const { problem } = message;
  return (
    <div class="not-sent">
      <span>
        {text.notSent}
        {problem && problem.code !== "no_answer" && ` · ${explain(problem)}`}
      </span>
      <button type="button" onClick={() => outbox.drop(message.id)}>
        {text.discard}
      </button>
      <button type="button" onClick={() => outbox.send(message)}>
        {text.sendAgain}
      </button>
    </div>
  );
}
