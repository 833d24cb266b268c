import { back, go, replace, routeParts } from "../route";
import type { SignedIn } from "../signedIn";

const ON_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);
const ALT = ON_APPLE ? "⌥" : "Alt";

/** The keys as the help shows them. */
export const SHORTCUTS = [
  ["next", [ALT, "↓"]],
  ["previous", [ALT, "↑"]],
  ["search", [ON_APPLE ? "⌘" : "Ctrl", "K"]],
  ["write", ["/"]],
  ["leave", ["Esc"]],
  ["help", ["?"]],
] as const;

type Shortcut = (typeof SHORTCUTS)[number][0];

const fieldInFocus = () =>
  document.querySelector<HTMLElement>(":is(input, textarea, select):focus");

function shortcutOf(event: KeyboardEvent): Shortcut | undefined {
  const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
  if (altKey && !shiftKey && key === "ArrowDown") return "next";
  if (altKey && !shiftKey && key === "ArrowUp") return "previous";
  if ((ON_APPLE ? metaKey : ctrlKey) && !shiftKey && key === "k") return "search";
  if (key === "Escape") return "leave";
  if (ctrlKey || metaKey || fieldInFocus()) return undefined;
  if (key === "/") return "write";
  return key === "?" ? "help" : undefined;
}

function step(signedIn: SignedIn, from: string | undefined, by: 1 | -1): void {
  const slugs = signedIn.conversations.entries.value.map(({ companion }) => companion.slug);
  const next = from ? slugs.at((slugs.indexOf(from) + by) % slugs.length) : slugs[0];
  if (next) replace(`/chat/${next}`);
}

/** Answers a key pressed anywhere in the Chat app. */
export function onShortcut(event: KeyboardEvent, signedIn: SignedIn, showHelp: () => void): void {
  // Safari sends the key that ends a composition after it has ended, but with the code 229.
  if (event.isComposing || event.keyCode === 229 || event.defaultPrevented) return;
  if (document.querySelector("dialog[open]")) return;
  const shortcut = shortcutOf(event);
  if (!shortcut) return;
  event.preventDefault();
  const [app, slug] = routeParts();
  const actions = {
    next: () => step(signedIn, slug, 1),
    previous: () => step(signedIn, slug, -1),
    search: () => app === "chat" && go(`/search/${slug}`),
    write: () => document.querySelector<HTMLElement>("main :is(textarea, [type=search])")?.focus(),
    leave: () => (app === "search" ? back(`/chat/${slug}`) : fieldInFocus()?.blur()),
    help: showHelp,
  };
  actions[shortcut]();
}
