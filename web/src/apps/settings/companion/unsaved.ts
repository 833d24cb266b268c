// Where the device keeps edits to a companion until they are saved. Signing out clears the folder.

import type { Companion } from "../../../api/types";
import { identityOf, keysUnder, remove } from "../../../shell/device";

const NEW = "new-companion";

export const unsavedKey = (folder: string, companion?: Companion) =>
  `${folder}/unsaved/${companion ? identityOf(companion) : NEW}`;

/** Drops the edits to every companion but these. */
export function keepUnsavedOf(folder: string, companions: Companion[]): void {
  const kept = [undefined, ...companions].map((companion) => unsavedKey(folder, companion));
  for (const key of keysUnder(`${folder}/unsaved`)) if (!kept.includes(key)) remove(key);
}
