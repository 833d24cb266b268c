import type { Companion } from "../../../api/types";
import { classes } from "../../../ui/classes";
import type { Replies } from "../replies";
import { Text } from "../text/Text";
import { isProse } from "./Bubble";
import { Face } from "./Face";

/** The bubble in progress, or dots before it has words. It stays out of the screen reader's log. */
export function DraftBubble(props: { replies: Replies; companion: Companion; first: boolean }) {
  const { replies, companion, first } = props;
  const text = replies.draft.value?.text ?? "";
  if (!text && !replies.writing.value) return null;
  const shape = { first, prose: isProse(companion, text) };
  return (
    <div class={classes("message theirs draft fresh", shape)} aria-hidden="true" inert>
      {first && <Face companion={companion} />}
      <div class="bubble" dir="auto">
        {text ? (
          <Text text={text} markdown />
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
