// Tells whether the server has another version of the app. This needs no service worker.

import { signal } from "@preact/signals";

const RELOADED_FOR = "dianji/reloaded-for";
const TIMEOUT_MS = 5000;

const scriptOf = (html: string) => /<script type="module"[^>]* src="([^"]+)"/.exec(html)?.[1];
const running = scriptOf(document.head.innerHTML);

/** The script of the server's version, if that is not this one. */
export const newVersion = signal<string | null>(null);

export async function checkVersion(): Promise<void> {
  try {
    const page = await fetch("/", { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
    const script = page.ok && scriptOf(await page.text());
    if (!script) return;
    if (script === running) sessionStorage.removeItem(RELOADED_FOR);
    // A cache on the way may keep serving the old page, and must not cause reloads without end.
    const isNew = script !== running && script !== sessionStorage.getItem(RELOADED_FOR);
    newVersion.value = isNew ? script : null;
  } catch {
    // The next connection asks again.
  }
}

/** Answers whether there is a new version to take. */
export function takeNewVersion(): boolean {
  if (!newVersion.value) return false;
  sessionStorage.setItem(RELOADED_FOR, newVersion.value);
  location.reload();
  return true;
}
