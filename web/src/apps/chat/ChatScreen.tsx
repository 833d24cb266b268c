import { useSignal } from "@preact/signals";
import { BookHeart, ChevronDown, Settings } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { disconnected } from "../../api/events";
import type { Companion } from "../../api/types";
import { t } from "../../i18n";
import { go } from "../../shell/route";
import type { SignedIn } from "../../shell/signedIn";
import { Avatar } from "../../ui/Avatar";
import { CompanionSheet } from "./CompanionSheet";
import { Composer } from "./Composer";
import { IndexLine } from "./IndexLine";
import { Transcript } from "./Transcript";
import "./chat.css";

export function ChatScreen({ signedIn, companion }: { signedIn: SignedIn; companion: Companion }) {
  const text = t().chat;
  const chat = signedIn.chat(companion.slug);
  const switching = useSignal(false);
  const sent = useSignal(0);
  useLayoutEffect(() => {
    chat.open();
    signedIn.visit(chat.slug);
  }, [chat]);

  const status = disconnected.value ? text.connecting : chat.replies.writing.value && text.typing;
  const showSheet = (shown: boolean) => () => {
    switching.value = shown;
  };
  const send = (message: string) => {
    chat.outbox.add(message);
    sent.value++;
  };
  return (
    <main class="screen">
      <header class="bar">
        <h1>
          <button
            type="button"
            class="companion"
            title={text.switch}
            aria-haspopup="dialog"
            onClick={showSheet(true)}
          >
            <Avatar name={companion.name} slug={companion.slug} />
            <span class="companion-text">
              <span class="truncate">{companion.name}</span>
              <ChevronDown size={16} />
              {status && <span class="hint truncate">{status}</span>}
            </span>
          </button>
        </h1>
        <button
          type="button"
          class="icon-button bar-end"
          aria-label={text.memory}
          onClick={() => go(`/memory/${chat.slug}`)}
        >
          <BookHeart size={22} />
        </button>
        <button
          type="button"
          class="icon-button"
          aria-label={t().settings.title}
          onClick={() => go("/settings")}
        >
          <Settings size={22} />
        </button>
      </header>
      {chat.loads.value > 0 && <IndexLine key={chat.loads.value} slug={chat.slug} />}
      <Transcript chat={chat} companion={companion} sent={sent.value} />
      <Composer chat={chat} onSend={send} />
      {switching.value && (
        <CompanionSheet signedIn={signedIn} current={chat.slug} onClose={showSheet(false)} />
      )}
    </main>
  );
}
