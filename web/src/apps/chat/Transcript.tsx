import { ArrowDown } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Companion } from "../../api/types";
import { explain, t } from "../../i18n";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { Spinner } from "../../ui/Progress";
import { Pending, State } from "../../ui/State";
import { DraftBubble } from "./Bubble";
import type { Chat } from "./chat";
import type { History } from "./history";
import { MessageList } from "./MessageList";
import { ReplyButton, ReplyNotice } from "./ReplyStatus";
import { useScroll } from "./useScroll";

/** The scrolling part of the chat. `sent` counts the user's sends, each of which scrolls down. */
export function Transcript(props: { chat: Chat; companion: Companion; sent: number }) {
  const { chat, companion } = props;
  const { history } = chat;
  const text = t().chat;
  const scroll = useScroll(() => history.olderProblem.peek() || history.loadOlder());
  useLayoutEffect(scroll.toBottom, [props.sent]);

  const messages = history.messages.value;
  const unsent = chat.outbox.items.value;
  const problem = chat.problem.value;
  return (
    <div class="transcript">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it */}
      <div class="scroller" tabIndex={0} ref={scroll.scroller} onScroll={scroll.onScroll}>
        <div class="scroller-content">
          {!messages && <Pending problem={problem} retry={chat.load} title={text.loadFailed} />}
          {messages?.length === 0 && unsent.length === 0 && (
            <State
              picture={<Avatar name={companion.name} slug={companion.slug} size="large" />}
              title={text.empty(companion.name)}
              text={text.emptyText}
            />
          )}
          <Older history={history} />
          <MessageList
            chat={chat}
            companion={companion}
            messages={messages ?? []}
            unsent={unsent}
          />
          <DraftBubble
            replies={chat.replies}
            companion={companion}
            first={unsent.length > 0 || messages?.at(-1)?.role !== "companion"}
          />
          {messages && problem && (
            <Notice tone="bad" actions={<TryAgain onClick={chat.load} />}>
              {text.refreshFailed} {explain(problem)}
            </Notice>
          )}
          <ReplyNotice replies={chat.replies} />
        </div>
      </div>
      <div class="floating">
        <ReplyButton chat={chat} />
        {!scroll.atBottom.value && (
          <button
            type="button"
            class="icon-button to-latest"
            aria-label={text.toLatest}
            onClick={scroll.toBottom}
          >
            <ArrowDown size={20} />
          </button>
        )}
      </div>
    </div>
  );
}

function TryAgain({ onClick }: { onClick: () => void }) {
  return (
    <Button small onClick={onClick}>
      {t().common.tryAgain}
    </Button>
  );
}

function Older({ history }: { history: History }) {
  if (history.olderProblem.value) {
    return (
      <Notice tone="bad" actions={<TryAgain onClick={history.loadOlder} />}>
        {t().chat.olderFailed}
      </Notice>
    );
  }
  return history.cursor.value ? (
    <div class="older">{history.loadingOlder.value && <Spinner />}</div>
  ) : null;
}
