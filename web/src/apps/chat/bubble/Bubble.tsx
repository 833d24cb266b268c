import type { Companion, Message } from "../../../api/types";
import { classes } from "../../../ui/classes";
import { onLongPress } from "../../../ui/longPress";
import { DeliveryLine } from "../../reminders/ReminderCard";
import type { Chat } from "../chat";
import type { Unsent } from "../composer/outbox";
import { Steady } from "../steady";
import { isOnlyEmoji, Text } from "../text/Text";
import { Face } from "./Face";
import { bubbleId, Handle, type Handling } from "./Handle";
import { Marks, SendState } from "./Marks";
import { kindOf, Picture, Sticker } from "./Picture";
import { Quote } from "./Quote";
import "./bubble.css";

/** From this length on, a story is set as a page of prose. */
const PROSE_CHARACTERS = 120;

export const isStored = (message: Message | Unsent): message is Message => "order" in message;

export const isProse = (speaker: Companion | undefined, text: string) =>
  speaker?.manner === "story" && text.length >= PROSE_CHARACTERS;

interface Props extends Handling {
  chat: Chat;
  companion: Companion;
  message: Message | Unsent;
  /** Whether it begins a run of bubbles by one speaker. */
  first: boolean;
  marked: boolean;
  tabStop: boolean;
}

export class Bubble extends Steady<Props> {
  private readonly fresh = !isStored(this.props.message);

  render() {
    const { chat, companion, message, first, marked, ...handling } = this.props;
    const { id, text, quote } = message;
    const stored = isStored(message) ? message : undefined;
    const speaker = stored?.role === "companion" ? companion : undefined;
    const kind = kindOf(message);
    const emoji = kind === "text" && !quote && isOnlyEmoji(text);
    const shape = { first, emoji, quoting: quote, prose: isProse(speaker, text) };
    const state = { marked, fresh: this.fresh, unsent: !stored, "kept-out": stored?.kept_out };
    return (
      <>
        <div
          class={classes(`message is-${kind} ${speaker ? "theirs" : "mine"}`, {
            ...shape,
            ...state,
          })}
          data-id={id}
          data-order={stored?.order}
          tabIndex={-1}
        >
          {first && <Face companion={speaker} />}
          <div
            class="bubble"
            dir="auto"
            id={bubbleId(id)}
            {...(stored && onLongPress(() => handling.onMenu(id)))}
          >
            {quote && <Quote quote={quote} of={id} chat={chat} companion={companion} />}
            {kind === "picture" && <Picture message={message} chat={chat} />}
            {kind === "sticker" ? (
              <Sticker message={message} />
            ) : (
              <Text text={text} markdown={!!speaker} />
            )}
          </div>
          {stored && <Handle message={stored} {...handling} />}
        </div>
        {isStored(message) ? (
          <Marks message={message} />
        ) : (
          <SendState message={message} outbox={chat.outbox} />
        )}
        {stored?.reminder && <DeliveryLine chat={chat} message={stored} />}
      </>
    );
  }
}
