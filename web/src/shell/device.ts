// What this browser keeps. Storage may be full or forbidden; the app then works without it.

import type { Companion } from "../api/types";

const PREFIX = "dianji/";

/** What a companion's things are kept under. Its slug alone may pass to another once it is erased. */
export const identityOf = ({ slug, created_at }: Companion) => `${slug}@${Date.parse(created_at)}`;

function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function read<T>(key: string): T | undefined {
  return attempt(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? "") as T);
}

export function write(key: string, value: unknown): void {
  attempt(() => localStorage.setItem(PREFIX + key, JSON.stringify(value)));
}

export function remove(key: string): void {
  attempt(() => localStorage.removeItem(PREFIX + key));
}

export function keysUnder(folder: string): string[] {
  return (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(`${PREFIX}${folder}/`))
    .map((key) => key.slice(PREFIX.length));
}

export function clear(folder: string): void {
  keysUnder(folder).forEach(remove);
}

type Forgetter = (slug?: string) => unknown;
const forgetters: Forgetter[] = [];

/**
 * `forgetter` clears what its module keeps: of one companion that is gone, or with no slug all of
 * it. Call this from a module of the first load, since one that is not loaded cannot be told.
 */
export function onForget(forgetter: Forgetter): void {
  forgetters.push(forgetter);
}

export function forget(slug?: string): void {
  for (const forgetter of forgetters) forgetter(slug);
}

/** `crypto.randomUUID` is missing on a plain http:// address. */
export function randomHex(bytes: number): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
