import { useState } from "preact/hooks";
import type { Companion } from "../../api/types";
import { t } from "../../i18n";
import { Avatar } from "../../ui/Avatar";
import { classes } from "../../ui/classes";
import type { Replies } from "./replies";
import { isOnlyEmoji, Text } from "./Text";
import "./bubble.css";

interface Props {
  text: string;
  /** The speaker, unless it is the user. */
  companion?: Companion;
  /** Whether it begins a run of bubbles by one speaker. */
  first: boolean;
  unsent: boolean;
}

export function Bubble({ text, companion, first, unsent }: Props) {
  const [fresh] = useState(unsent);
  const emoji = isOnlyEmoji(text);
  return (
    <div
      class={classes(`message ${companion ? "theirs" : "mine"}`, { first, fresh, unsent, emoji })}
    >
      {companion && first && <Avatar name={companion.name} slug={companion.slug} size="small" />}
      {first && <span class="unseen">{t().chat.says(companion?.name)}</span>}
      <div class="bubble" dir="auto">
        <Text text={text} />
      </div>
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
