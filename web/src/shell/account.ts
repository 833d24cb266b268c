import { batch, signal } from "@preact/signals";
import { answer, api, onUnauthorized } from "../api/client";
import type { Account } from "../api/types";
import { language } from "../i18n";
import { timeZone } from "../i18n/format";
import { clear, forget } from "./device";
import { replace } from "./route";

export const account = signal<Account | null>(null);
export const needsSetup = signal(false);
/** What has just become of the account, for the screen that follows. */
export const left = signal<"trashed" | "erased" | null>(null);

const ACCOUNTS = "accounts";

/** Where the device keeps what belongs to an account. */
export const folderOf = (name: string) => `${ACCOUNTS}/${name}`;

export function setAccount(next: Account | null): void {
  batch(() => {
    account.value = next;
    if (!next) return;
    needsSetup.value = false;
    left.value = null;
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
    // No account is left, so whatever the device keeps belonged to an erased one.
    if (state.needs_setup) {
      clear(ACCOUNTS);
      forget();
    }
  }
  return true;
}

export async function changeAccount(body: Partial<Omit<Account, "name" | "is_admin">>) {
  setAccount(await answer(api.PATCH("/api/account", { body })));
}

async function forgetAfter(call: Promise<unknown>): Promise<void> {
  const name = account.value?.name;
  await call;
  setAccount(null);
  if (name) clear(folderOf(name));
  forget();
  replace("/");
}

export const signOut = () => forgetAfter(answer(api.POST("/api/sign-out")));

export async function leave(body: { confirm: string; erase: boolean }): Promise<void> {
  await forgetAfter(answer(api.POST("/api/account/leave", { body })));
  left.value = body.erase ? "erased" : "trashed";
  await loadAccount();
}

// Unlike signing out, an expired cookie keeps the unsent messages.
onUnauthorized(() => setAccount(null));
