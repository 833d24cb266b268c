// The browser saves a download by itself, straight to disk, and tells the page nothing.
// So each one has a ticket, by which the server is asked how far it has come.

import { signal } from "@preact/signals";
import { answer, api } from "../../../api/client";
import type { components } from "../../../api/schema";

type Delivery = components["schemas"]["DeliveryView"];
export type Download = { state: Delivery["state"] | "unknown"; bytes: number };

export const EVERYTHING = "/api/export";
const POLL_MS = 400;
// Counted in looks, not by the clock: a phone stops the page while it asks where to save.
const PATIENCE = 50;

/** By address. One that is under way outlives its screen. */
export const downloads = signal<Record<string, Download | undefined>>({});

export const isSending = (address: string) => downloads.value[address]?.state === "sending";

function show(address: string, download?: Download): void {
  downloads.value = { ...downloads.value, [address]: download };
}

/** An old success must not vouch for what has been said since. */
export function forget(address: string): void {
  if (!isSending(address)) show(address);
}

export async function download(address: string): Promise<void> {
  if (isSending(address)) return;
  const ticket = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const link = document.createElement("a");
  const url = new URL(address, location.href);
  url.searchParams.set("ticket", ticket);
  link.href = url.href;
  link.download = "";
  link.click();
  show(address, { state: "sending", bytes: 0 });
  for (let unanswered = 0; isSending(address); ) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const asked = api.GET("/api/export/deliveries/{ticket}", { params: { path: { ticket } } });
    const delivery = await answer(asked).catch(() => undefined);
    unanswered = delivery ? 0 : unanswered + 1;
    if (delivery) show(address, delivery);
    else if (unanswered === PATIENCE) show(address, { state: "unknown", bytes: 0 });
  }
}
