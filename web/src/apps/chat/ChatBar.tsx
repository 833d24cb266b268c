import { BookHeart, ChevronDown, Settings } from "lucide-preact";
import { useState } from "preact/hooks";
import { disconnected } from "../../api/events";
import type { Companion } from "../../api/types";
import { t } from "../../i18n";
import { canGoBack, go } from "../../shell/route";
import { BackButton } from "../../shell/Screen";
import type { SignedIn } from "../../shell/signedIn";
import { Avatar } from "../../ui/Avatar";
import { memoryPath } from "../memory/paths";
import { CompanionSheet } from "./CompanionSheet";

/** `jumped` is for a chat opened at one message, from where the user will want to return. */
export function ChatBar(props: { signedIn: SignedIn; companion: Companion; jumped: boolean }) {
  const text = t().chat;
  const { signedIn } = props;
  const { slug, name } = props.companion;
  const [switching, setSwitching] = useState(false);
  const { writing } = signedIn.chat(slug).replies;
  const status = disconnected.value ? text.connecting : writing.value && text.typing;
  return (
    <header class="bar">
      {props.jumped && canGoBack() && <BackButton parent="/" />}
      <h1>
        <button
          type="button"
          class="companion"
          title={text.switch}
          aria-haspopup="dialog"
          onClick={() => setSwitching(true)}
        >
          <Avatar name={name} slug={slug} />
          <span class="companion-text">
            <span class="truncate">{name}</span>
            <ChevronDown size={16} />
            {status && <span class="hint truncate">{status}</span>}
          </span>
        </button>
      </h1>
      <button
        type="button"
        class="icon-button bar-end"
        aria-label={text.memory}
        onClick={() => go(memoryPath(slug))}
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
      {switching && (
        <CompanionSheet signedIn={signedIn} current={slug} onClose={() => setSwitching(false)} />
      )}
    </header>
  );
}
