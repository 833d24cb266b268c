import { onForget, read } from "../device";
import { go, route } from "../route";

/** Set on a device that has a subscription. */
export const SUBSCRIBED = "subscribed";

/** Takes a chat's notifications off the screen, or with no slug all of them. */
export async function closeNotifications(slug?: string): Promise<void> {
  if (!read(SUBSCRIBED)) return;
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const shown of (await worker?.getNotifications?.()) ?? []) {
    if (!slug || shown.data?.path === `/chat/${slug}`) shown.close();
  }
}

/** A failure waits for the next start. */
export function renewSubscription(): void {
  if (!read(SUBSCRIBED)) return;
  import("./subscription").then(({ renew }) => renew()).catch(() => {});
}

export function followNotifications(): void {
  onForget(closeNotifications);
  navigator.serviceWorker?.addEventListener("message", ({ data }) => {
    if (typeof data?.open === "string" && data.open !== route.value) go(data.open);
  });
}
