import { batch, signal } from "@preact/signals";
import { answer, api, onUnauthorized } from "../api/client";
import type { Account } from "../api/types";
import { language } from "../i18n";
import { timeZone } from "../i18n/format";
import { clear, forget, keysUnder, read, remove, write } from "./device";
import { forgetKnown, keepKnown, lastKnown } from "./known";
import { forgetLook } from "./look";
import { replace } from "./route";

export const account = signal<Account | null>(null);
export const needsSetup = signal(false);
/** What has just become of the account, for the screen that follows. */
export const left = signal<"trashed" | "erased" | null>(null);

const ACCOUNTS = "accounts";
/** The name of the account whose unsent messages the device may hold. */
const OWNER = "owner";
const UNSENT = /\/(outbox\/[^/]+@\d+|unsaved-pages\/[^/]+)\/(?!draft)[^/]+$|\/unsaved-pages-taken$/;
const PATIENCE_MS = 3000;

/** Where the device keeps what belongs to an account. */
export const folderOf = (name: string) => `${ACCOUNTS}/${name}`;

/** Whether the account is only the last known one, since the server has not answered yet. */
export let isUnconfirmed = false;

export function forgetUnsent(): void {
  clear(ACCOUNTS);
  remove(OWNER);
  forget();
}

/** A revoked device looks like one whose cookie expired: it keeps only what would be a loss. */
function keepOnlyUnsent(): void {
  const others = keysUnder(ACCOUNTS).filter((key) => !UNSENT.test(key));
  others.forEach(remove);
  if (others.length > 0) forget();
}

export function setAccount(next: Account | null): void {
  isUnconfirmed = false;
  const before = account.peek() ?? lastKnown("account");
  batch(() => {
    if (next?.name !== before?.name) forgetLook();
    if (next?.name !== lastKnown("account")?.name) forgetKnown();
    account.value = next;
    if (!next) return keepOnlyUnsent();
    if ((read(OWNER) ?? next.name) !== next.name) forgetUnsent();
    write(OWNER, next.name);
    keepKnown("account", next);
    needsSetup.value = false;
    left.value = null;
    language.value = next.language;
    timeZone.value = next.time_zone;
  });
}

export async function loadAccount(): Promise<void> {
  const before = account.peek();
  const state = await answer(api.GET("/api/sign-in"));
  // A sign-in or an edit that finished meanwhile knows better.
  if (account.peek() !== before) return;
  needsSetup.value = state.needs_setup;
  setAccount(state.account);
  // No account is left, so whatever the device keeps belonged to an erased one.
  if (state.needs_setup) forgetUnsent();
}

/** At the start: who is signed in, or, if the server does not say, who was. */
export async function findAccount(): Promise<true> {
  const last = lastKnown("account");
  const loading = loadAccount();
  try {
    const patience = new Promise((_, giveUp) => last && setTimeout(giveUp, PATIENCE_MS));
    await Promise.race([loading, patience]);
  } catch (error) {
    if (!last) throw error;
    setAccount(last);
    isUnconfirmed = true;
  }
  return true;
}

export async function changeAccount(body: Partial<Omit<Account, "name" | "is_admin">>) {
  setAccount(await answer(api.PATCH("/api/account", { body })));
}

async function forgetAfter(call: Promise<unknown>): Promise<void> {
  await call;
  setAccount(null);
  forgetUnsent();
  replace("/");
}

export const signOut = () => forgetAfter(answer(api.POST("/api/sign-out")));

export async function leave(body: { confirm: string; erase: boolean }): Promise<void> {
  await forgetAfter(answer(api.POST("/api/account/leave", { body })));
  left.value = body.erase ? "erased" : "trashed";
  await loadAccount();
}

// Unlike signing out, an expired or revoked cookie keeps the unsent messages.
onUnauthorized(() => setAccount(null));
