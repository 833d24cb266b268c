import { type Signal, signal } from "@preact/signals";
import type { ServerEvent } from "./events";

const counts = new Map<string, Signal<number>>();

/**
 * Goes up whenever what was loaded of a companion's memory or messages may be out of date, also
 * when events may have been missed. Whoever shows such text loads it again.
 */
export function changesOf(slug: string): Signal<number> {
  const count = counts.get(slug) ?? signal(0);
  counts.set(slug, count);
  return count;
}

/** The same for the reminders of all companions. */
export const reminderChanges = signal(0);

export function countChanges(event: ServerEvent): void {
  if (event.type === "memory" || event.type === "history" || event.type === "changed") {
    changesOf(event.companion).value++;
  }
  const missed = event.type === "reset" || (event.type === "ready" && !event.resumed);
  if (missed || ["reminder", "history", "companions"].includes(event.type)) reminderChanges.value++;
  // A slug can pass from an erased companion to a new one.
  if (missed || event.type === "companions") {
    for (const count of counts.values()) count.value++;
  }
}
