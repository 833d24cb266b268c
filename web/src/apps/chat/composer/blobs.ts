// A waiting picture's file, under the key of its message or note. IndexedDB may be full or forbidden.

import { createStore, delMany, get, keys, set } from "idb-keyval";
import { read } from "../../../shell/device";

const store = createStore("dianji", "unsent-pictures");

async function attempt<T>(use: () => Promise<T>): Promise<T | undefined> {
  try {
    return await use();
  } catch {
    return undefined;
  }
}

export const save = (key: string, file: Blob) =>
  attempt(() => set(key, file, store).then(() => true));

export const load = (key: string) => attempt(() => get<Blob>(key, store));

/** Deletes every file whose message or note the device no longer keeps. */
export const sweep = () =>
  attempt(async () => {
    const orphans = (await keys<string>(store)).filter((key) => !read(key));
    if (orphans.length > 0) await delMany(orphans, store);
  });
