import { AlarmClock, BookHeart, Ellipsis, type LucideIcon, Search } from "lucide-preact";
import { disconnected } from "../../api/events";
import type { Companion } from "../../api/types";
import { t } from "../../i18n";
import { reminderText } from "../../i18n/reminders";
import { chatLook } from "../../shell/look";
import { go } from "../../shell/route";
import { BackButton } from "../../shell/Screen";
import type { SignedIn } from "../../shell/signedIn";
import { wide } from "../../shell/viewport";
import { Avatar } from "../../ui/Avatar";
import { memoryPath } from "../memory/paths";

export function ChatBar({ signedIn, companion }: { signedIn: SignedIn; companion: Companion }) {
  const text = t().chat;
  const { slug, name } = companion;
  const { writing } = signedIn.chat(companion).replies;
  const status = disconnected.value ? text.connecting : writing.value && text.typing;
  const link = (Icon: LucideIcon, label: string, path: string) => (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      onClick={() => go(path)}
    >
      <Icon size={22} />
    </button>
  );
  return (
    <header class="bar chat-bar">
      {!wide.value && <BackButton parent="/chats" />}
      <div class="companion">
        <Avatar name={name} slug={slug} picture={chatLook(slug).avatar} />
        <div>
          <h1 class="truncate">{name}</h1>
          {status && <p class="hint truncate">{status}</p>}
        </div>
      </div>
      {link(Search, text.search, `/search/${slug}`)}
      {link(AlarmClock, reminderText().title, `/reminders/${slug}`)}
      {link(BookHeart, text.memory, memoryPath(slug))}
      {link(Ellipsis, text.companionSettings, `/settings/companion/${slug}`)}
    </header>
  );
}
