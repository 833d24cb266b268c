import { batch, signal } from "@preact/signals";
import { answer, api, onUnauthorized } from "../api/client";
import type { Account } from "../api/types";
import { language } from "../i18n";
import { timeZone } from "../i18n/format";
import { keysUnder, remove } from "./device";
import { replace } from "./route";

export const account = signal<Account | null>(null);
export const needsSetup = signal(false);

/** Where the device keeps what belongs to an account. */
export const folderOf = (name: string) => `accounts/${name}`;

export function setAccount(next: Account | null): void {
  batch(() => {
    account.value = next;
    if (!next) return;
    needsSetup.value = false;
    language.value = next.language;
    timeZone.value = next.time_zone;
  });
}

export async function loadAccount(): Promise<boolean> {
  const before = account.peek();
  const state = await answer(api.GET("/api/sign-in"));
  // A sign-in or an edit that finished meanwhile knows better.
  if (account.peek() === before) {
    needsSetup.value = state.needs_setup;
    setAccount(state.account);
  }
  return true;
}

export async function signOut(): Promise<void> {
  const name = account.value?.name;
  await answer(api.POST("/api/sign-out"));
  setAccount(null);
  if (name) keysUnder(folderOf(name)).forEach(remove);
  replace("/");
}

// Unlike signing out, an expired cookie keeps the unsent messages.
onUnauthorized(() => setAccount(null));
