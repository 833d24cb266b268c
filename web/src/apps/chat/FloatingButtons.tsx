import type { ReadonlySignal } from "@preact/signals";
import { ArrowDown, CornerRightDown } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { t } from "../../i18n";
import type { Chat } from "./chat";
import { ReplyButton } from "./ReplyStatus";
import { StopReading } from "./speech/StopReading";

interface Props {
  chat: Chat;
  atBottom: ReadonlySignal<boolean>;
  selecting: boolean;
  onLatest: () => void;
}

/** What floats over the foot of the transcript. */
export function FloatingButtons({ chat, atBottom, selecting, onLatest }: Props) {
  const text = t().chat;
  const cameFrom = chat.cameFrom.value;
  const forget = () => {
    chat.cameFrom.value = null;
  };
  useEffect(() => {
    if (atBottom.value && chat.history.messages.peek()) forget();
  }, [atBottom.value, chat.arrival.value]);
  function goDown(): void {
    forget();
    if (cameFrom) chat.open(cameFrom);
    else onLatest();
  }
  return (
    <div class="floating">
      <StopReading history={chat.history} />
      {chat.history.reachesLatest.value && !selecting && <ReplyButton chat={chat} />}
      {!atBottom.value && (
        <button
          type="button"
          class="icon-button to-latest"
          aria-label={cameFrom ? text.toQuoting : text.toLatest}
          onClick={goDown}
        >
          {cameFrom ? <CornerRightDown size={20} /> : <ArrowDown size={20} />}
        </button>
      )}
    </div>
  );
}
