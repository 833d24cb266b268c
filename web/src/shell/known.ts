// What the device last knew, so that the app can start offline and in the right colours.

import type { Account, Companion, Look } from "../api/types";
import { clear, read, write } from "./device";

interface Known {
  account: Account;
  companions: Companion[];
  look: Look;
  lastCompanion: string;
}

const FOLDER = "known";

export const lastKnown = <Key extends keyof Known>(key: Key) =>
  read<Known[Key]>(`${FOLDER}/${key}`);

export const keepKnown = <Key extends keyof Known>(key: Key, value: Known[Key]) =>
  write(`${FOLDER}/${key}`, value);

export const forgetKnown = () => clear(FOLDER);
