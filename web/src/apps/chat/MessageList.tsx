import type { Companion, Message } from "../../api/types";
import { explain, t } from "../../i18n";
import { formatMoment } from "../../i18n/format";
import { Bubble } from "./Bubble";
import type { Chat } from "./chat";
import type { Outbox, Unsent } from "./outbox";

const DIVIDER_GAP_MS = 10 * 60_000;

interface Props {
  chat: Chat;
  companion: Companion;
  messages: Message[];
  unsent: Unsent[];
}

const roleOf = (message: Message | Unsent) => ("role" in message ? message.role : "user");

export function MessageList({ chat, companion, messages, unsent }: Props) {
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
        text={message.text}
        companion={roleOf(message) === "user" ? undefined : companion}
        first={divided || roleOf(before) !== roleOf(message)}
        unsent={!!pending}
      />,
      pending?.problem && (
        <NotSent key={`problem/${message.id}`} message={pending} outbox={chat.outbox} />
      ),
    ].filter(Boolean);
  });
  return (
    <div role="log" aria-label={t().chat.messages} aria-busy={chat.history.loadingOlder.value}>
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
