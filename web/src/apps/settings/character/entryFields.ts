// A lore entry as the fields of a form, and back.

import { signal } from "@preact/signals";
import type { Entry, EntryChange } from "./calls";

// A pattern may hold commas.
const KEY = /\s*(?:\/(?:\\.|[^\\/])+\/[gimsuy]*(?=\s*(?:[,，、]|$))|[^,，、]+)/g;

const keysIn = (typed: string) => (typed.match(KEY) ?? []).map((key) => key.trim()).filter(Boolean);

export const fieldsOf = (entry?: Entry) => ({
  label: signal(entry?.label ?? ""),
  keys: signal(entry?.keys.join(", ") ?? ""),
  content: signal(entry?.content ?? ""),
  constant: signal(entry?.constant ?? false),
  secondary_keys: signal(entry?.secondary_keys.join(", ") ?? ""),
  logic: signal(entry?.logic ?? "any"),
  position: signal(entry?.position ?? "before_character"),
  depth: signal(String(entry?.depth ?? 4)),
  order: signal(String(Math.round(entry?.order ?? 100))),
  scan_depth: signal(String(entry?.scan_depth ?? "")),
  chance: signal(String(entry?.chance ?? 100)),
  case_sensitive: signal(entry?.case_sensitive ?? false),
  whole_words: signal(entry?.whole_words ?? true),
});

export type EntryFields = ReturnType<typeof fieldsOf>;

/** Only what was edited, so that the rest of an imported entry stays exactly as it came. */
export function editsIn(fields: EntryFields, entry?: Entry): EntryChange {
  const before = fieldsOf(entry);
  const edits: Record<string, unknown> = {};
  for (const name of Object.keys(fields) as (keyof EntryFields)[]) {
    const { value } = fields[name];
    if (value === before[name].peek()) continue;
    if (name === "keys" || name === "secondary_keys") edits[name] = keysIn(String(value));
    else if (["depth", "order", "scan_depth", "chance"].includes(name)) {
      edits[name] = value === "" ? null : Number(value);
    } else edits[name] = value;
  }
  return edits;
}
