// This browser's Web Push subscription. It loads only for Settings, and on a device that has one.

import { answer, api } from "../../api/client";
import { Problem } from "../../api/problem";
import type { components } from "../../api/schema";
import { remove, write } from "../device";
import { SUBSCRIBED } from "./notifications";

// Where its push service is blocked, a browser may never answer.
const PATIENCE_MS = 20_000;

const bytesOf = (key: string) =>
  Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));

async function subscription(key: string, afresh: boolean): Promise<PushSubscription> {
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  const applicationServerKey = bytesOf(key);
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (old && !afresh && oldKey.join() === applicationServerKey.join()) return old;
  await old?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

async function bodyFor(key: string, afresh: boolean) {
  const patience = new Promise<never>((_, giveUp) => setTimeout(giveUp, PATIENCE_MS));
  const made = await Promise.race([subscription(key, afresh), patience]).catch(() => {
    throw new Problem("no_push_service");
  });
  const { endpoint, keys } = made.toJSON();
  return { body: { endpoint, keys } as components["schemas"]["Subscription"] };
}

/** Call it straight from a tap, or an iPhone does not ask. */
export async function subscribe(key: string): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted") throw new Problem("not_allowed");
  await answer(api.POST("/api/push/subscription", await bodyFor(key, true)));
  write(SUBSCRIBED, true);
}

export async function unsubscribe(): Promise<void> {
  remove(SUBSCRIBED);
  const worker = await navigator.serviceWorker?.getRegistration();
  // The server has forgotten its address, so one that stays is harmless.
  await (await worker?.pushManager?.getSubscription())?.unsubscribe().catch(() => {});
}

/** Browsers end and replace subscriptions, and most do not say so. */
export async function renew(): Promise<void> {
  const { key, items } = await answer(api.GET("/api/push/channels"));
  const own = items.find(({ current }) => current);
  if (!own) return unsubscribe();
  if (Notification.permission !== "granted") return;
  await answer(api.PUT("/api/push/subscription", await bodyFor(key, !own.usable)));
}
