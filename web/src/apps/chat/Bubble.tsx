import { useRef } from "preact/hooks";
import type { Companion, Message } from "../../api/types";
import { t } from "../../i18n";
import { Avatar } from "../../ui/Avatar";
import { classes } from "../../ui/classes";
import { onLongPress } from "../../ui/longPress";
import type { Unsent } from "./composer/outbox";
import { bubbleId, Handle, type Handling } from "./Handle";
import type { Replies } from "./replies";
import { isOnlyEmoji, Text } from "./Text";
import "./bubble.css";

interface Props extends Handling {
  message: Message | Unsent;
  /** The speaker, unless it is the user. */
  companion?: Companion;
  /** Whether it begins a run of bubbles by one speaker. */
  first: boolean;
  marked: boolean;
  tabStop: boolean;
}

export function Bubble({ message, companion, first, marked, ...handling }: Props) {
  const { id, text } = message;
  const stored = "order" in message ? message : undefined;
  const unsent = !stored;
  // A component that reads a signal and has no state is skipped while its props stay the same.
  const speaker = t().chat.says(companion?.name);
  const fresh = useRef(unsent).current;
  const emoji = isOnlyEmoji(text);
  const side = companion ? "theirs" : "mine";
  return (
    <div
      class={classes(`message ${side}`, { first, fresh, unsent, emoji, marked })}
      data-id={id}
      data-order={stored?.order}
      tabIndex={-1}
    >
      {companion && first && <Avatar name={companion.name} slug={companion.slug} size="small" />}
      {first && <span class="unseen">{speaker}</span>}
      <div
        class="bubble"
        dir="auto"
        id={bubbleId(id)}
        {...(stored && onLongPress(() => handling.onMenu(id)))}
      >
        <Text text={text} />
      </div>
      {stored && <Handle message={stored} {...handling} />}
    </div>
  );
}

/** The bubble in progress, or dots before it has words. It stays out of the screen reader's log. */
export function DraftBubble(props: { replies: Replies; companion: Companion; first: boolean }) {
  const { replies, companion, first } = props;
  const text = replies.draft.value?.text;
  if (!text && !replies.writing.value) return null;
  return (
    <div class={classes("message theirs draft fresh", { first })} aria-hidden="true">
      {first && <Avatar name={companion.name} slug={companion.slug} size="small" />}
      <div class="bubble" dir="auto">
        {text ? (
          <Text text={text} />
        ) : (
          <span class="dots">
            <i />
            <i />
            <i />
          </span>
        )}
      </div>
    </div>
  );
}
