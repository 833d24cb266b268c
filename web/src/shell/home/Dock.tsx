import { BookHeart, type LucideIcon, MessageCircle, NotebookPen, Settings } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { memoryPath } from "../../apps/memory/paths";
import { t } from "../../i18n";
import { Avatar } from "../../ui/Avatar";
import { Badge } from "../../ui/Badge";
import { Sheet } from "../../ui/Sheet";
import { allUnread } from "../chats/unread";
import { chatLook } from "../look";
import { go } from "../route";
import type { SignedIn } from "../signedIn";
import { wide } from "../viewport";
import { useInboxes } from "./useInboxes";
import "../../ui/rows.css";

export function Dock({ signedIn }: { signedIn: SignedIn }) {
  const text = t().shell;
  const companions = signedIn.companions.value ?? [];
  const inboxes = useInboxes(companions);
  const [choosing, setChoosing] = useState(false);
  const toReview = companions.reduce((sum, { slug }) => sum + (inboxes.get(slug) ?? 0), 0);
  const openMemory = () => (companions.length > 1 ? setChoosing(true) : go("/memory"));
  return (
    <nav class="dock" aria-label={text.apps}>
      <AppIcon name="chat" icon={MessageCircle} open={() => go(wide.value ? "/chat" : "/chats")}>
        <Badge count={allUnread(signedIn.conversations)} says={text.unread} />
      </AppIcon>
      <AppIcon name="memory" icon={BookHeart} open={openMemory}>
        <Badge count={toReview} says={text.toReview} />
      </AppIcon>
      <AppIcon name="notes" icon={NotebookPen} open={() => go("/notes")} />
      <AppIcon name="settings" icon={Settings} open={() => go("/settings")} />
      {choosing && (
        <Sheet title={text.whoseMemory} onClose={() => setChoosing(false)}>
          <div class="rows">
            {companions.map(({ slug, name }) => (
              <button key={slug} type="button" class="row" onClick={() => go(memoryPath(slug))}>
                <Avatar name={name} slug={slug} picture={chatLook(slug).avatar} />
                <span class="row-text">
                  <span class="truncate">{name}</span>
                </span>
                <Badge count={inboxes.get(slug) ?? 0} says={text.toReview} />
              </button>
            ))}
          </div>
        </Sheet>
      )}
    </nav>
  );
}

interface Props {
  name: "chat" | "memory" | "notes" | "settings";
  icon: LucideIcon;
  open: () => void;
  children?: ComponentChildren;
}

function AppIcon({ name, icon: Icon, open, children }: Props) {
  return (
    <button type="button" class="app" onClick={open}>
      <span class={`app-icon app-${name}`}>
        <Icon size={28} />
      </span>
      {t().shell[name]}
      {children}
    </button>
  );
}
