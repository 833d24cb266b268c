// Typing that the server does not have yet, as the device keeps it: only what changed, so that it
// can be written at every keystroke, however long the page.

import { keysUnder, read } from "../../../shell/device";
import type { Span } from "./rebase";

export interface Unsaved {
  revision: number;
  /** A save that may have arrived. Only the very same can safely be sent again. */
  sent?: Span[];
  /** On top of `sent`. */
  typed: Span[];
  title?: string;
}

const ANSWER_MS = 300;

/** The keys that this tab writes. */
export const held = new Set<string>();

// Web Locks would say who is still there, but a plain http:// address has none.
const tabs = new BroadcastChannel("dianji/unsaved-pages");
tabs.addEventListener("message", ({ data }) => data === "who" && tabs.postMessage([...held]));

/** What was left under `folder` by tabs that have since been closed. */
export async function abandoned(folder: string): Promise<[key: string, unsaved: Unsaved][]> {
  const keys = new Set(keysUnder(folder).filter((key) => !held.has(key)));
  if (keys.size === 0) return [];
  const hear = ({ data }: MessageEvent) => {
    if (Array.isArray(data)) for (const key of data) keys.delete(key);
  };
  tabs.addEventListener("message", hear);
  tabs.postMessage("who");
  await new Promise((go) => setTimeout(go, ANSWER_MS));
  tabs.removeEventListener("message", hear);
  return [...keys].flatMap((key) => {
    const unsaved = read<Unsaved>(key);
    return unsaved ? [[key, unsaved]] : [];
  });
}
