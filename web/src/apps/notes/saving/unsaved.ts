// Typing that the server does not have yet, as the device keeps it: only what changed, so that it
// can be written at every keystroke, however long the page.

import { keysUnder, randomHex, read, remove, write } from "../../../shell/device";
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
const MOST_TAKEN = 100;

export const newKey = (folder: string, id: string) => `${folder}/${id}/${randomHex(6)}`;

// A frozen tab is as silent as a closed one, so whoever takes typing over leaves word of it.
const takenList = (key: string) => `${key.split("/").slice(0, -2).join("/")}-taken`;
const taken = (key: string) => read<string[]>(takenList(key)) ?? [];

/** Moves typing to a key of this tab, unless its own tab has stirred since it was read. */
export function takeOver(key: string, unsaved: Unsaved, ours: string): boolean {
  if (JSON.stringify(read(key)) !== JSON.stringify(unsaved)) return false;
  // There may be no room for both.
  remove(key);
  write(takenList(key), [...taken(key), key].slice(-MOST_TAKEN));
  write(ours, unsaved);
  return true;
}

/** True once, after another tab has taken over what this key held. */
export function wasTaken(key: string): boolean {
  const others = taken(key).filter((one) => one !== key);
  if (others.length === taken(key).length) return false;
  write(takenList(key), others);
  return true;
}

/** The keys that this tab writes. */
export const held = new Set<string>();

// Web Locks would say who is still there, but a plain http:// address has none.
const tabs = new BroadcastChannel("dianji/unsaved-pages");
tabs.addEventListener("message", ({ data }) => data === "who" && tabs.postMessage([...held]));

/** What was left under `folder` by tabs that have since been closed, or frozen. */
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
