import { effect, signal } from "@preact/signals";
import { t } from "../../i18n";
import { shortCount } from "../../ui/Badge";
import { routeParts } from "../route";
import type { Conversations, Entry } from "./conversations";

const hidden = signal(document.hidden);
document.addEventListener("visibilitychange", () => {
  hidden.value = document.hidden;
});

/** The chat on screen counts as read, or each of its bubbles would make the badges blink. */
export function unreadIn({ companion, unread = 0 }: Entry): number {
  const [app, slug] = routeParts();
  return app === "chat" && slug === companion.slug && !hidden.value ? 0 : unread;
}

export const allUnread = ({ entries }: Conversations) =>
  entries.value.reduce((sum, entry) => sum + unreadIn(entry), 0);

/** Set while someone is signed in. */
export const counted = signal<Conversations | null>(null);

/** Shows the count in the page's title, and on the installed app's icon. */
export function announceUnread(): void {
  effect(() => {
    const count = counted.value ? allUnread(counted.value) : 0;
    document.title = `${count ? `(${shortCount(count)}) ` : ""}${t().common.appName}`;
    // Missing without a secure context, and refused on iOS until notifications are allowed.
    navigator.setAppBadge?.(count).catch(() => {});
  });
}
