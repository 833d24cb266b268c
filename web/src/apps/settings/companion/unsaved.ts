// Where the device keeps edits to a companion until they are saved. Signing out clears the folder.

import { keysUnder, remove } from "../../../shell/device";

// No slug has a hyphen.
const NEW = "new-companion";

export const unsavedKey = (folder: string, slug = NEW) => `${folder}/unsaved/${slug}`;

/** Drops the edits to every companion but these. */
export function keepUnsavedOf(folder: string, companions: { slug: string }[]): void {
  const kept = [NEW, ...companions.map(({ slug }) => slug)].map((slug) => unsavedKey(folder, slug));
  for (const key of keysUnder(`${folder}/unsaved`)) if (!kept.includes(key)) remove(key);
}
