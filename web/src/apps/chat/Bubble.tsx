import { useState } from "preact/hooks";
import type { Companion } from "../../api/types";
import { t } from "../../i18n";
import { Avatar } from "../../ui/Avatar";
import { classes } from "../../ui/classes";
import type { Replies } from "./replies";
import "./bubble.css";

// The closing fence is optional, for code that is still being written.
const FENCED = /(?:^|\n+)```[^\n`]*\n([\s\S]*?)(?:\n```[ \t]*(?=\n|$)|$)/;

/** Plain text, with fenced code set apart. Splitting puts the code at the odd places. */
function Text({ text }: { text: string }) {
  const parts = text.split(FENCED).map((part, index) => {
    if (index % 2) return <pre key={index}>{part}</pre>;
    return index ? part.replace(/^\n+/, "") : part;
  });
  return <>{parts}</>;
}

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
  return (
    <div class={classes(`message ${companion ? "theirs" : "mine"}`, { first, fresh, unsent })}>
      {companion && first && <Avatar name={companion.name} seed={companion.slug} size="small" />}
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
      {first && <Avatar name={companion.name} seed={companion.slug} size="small" />}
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
