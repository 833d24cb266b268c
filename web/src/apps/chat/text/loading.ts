import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Message } from "../../../api/types";
import { passagesOf } from "./passages";
import { shield } from "./shield";

const LONGEST_WAIT_MS = 400;
const INLINE = /\*[^\s*][^*]*\*|\b_\S[^_]*_\b|`[^`]+`|\]\(\S/;
const BLOCK = /^ {0,3}(?:(?:[-*+]|\d{1,3}[.)]|#{1,6}|>) +\S|(?:[-*] ?){3,}$)|-{2}:? ?\|/m;
const SHORT_TABLE_RULE = /^[|: ]*-[-: ]*\|[-|: ]*$/m;

/** Null until it has been loaded. Until then, and if that fails, Markdown is shown as typed. */
export const renderMarkdown = signal<((text: string) => ComponentChildren) | null>(null);

export function hasMarkdown(text: string): boolean {
  const meant = shield(text);
  return INLINE.test(meant) || BLOCK.test(meant) || SHORT_TABLE_RULE.test(meant);
}

let loading: Promise<void> | undefined;

export function loadMarkdown(): Promise<void> {
  loading ??= import("./markdown").then(
    ({ render }) => {
      renderMarkdown.value = render;
    },
    () => {
      loading = undefined;
    },
  );
  return loading;
}

const needsMarkdown = ({ role, text }: Message) =>
  role === "companion" &&
  passagesOf(text).some((passage) => passage.kind === "prose" && hasMarkdown(passage.text));

/** Waits a moment for the renderer if these need it, so that they are laid out only once. */
export async function readyToShow(messages: Message[]): Promise<void> {
  if (renderMarkdown.peek() || !messages.some(needsMarkdown)) return;
  await Promise.race([loadMarkdown(), new Promise((go) => setTimeout(go, LONGEST_WAIT_MS))]);
}
