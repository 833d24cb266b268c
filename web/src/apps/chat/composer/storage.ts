import { read, remove, write } from "../../../shell/device";
import { whenReachable } from "../../../shell/lazy";

/** False if the storage is full or forbidden. What the key held before is gone either way. */
export function keep(key: string, value: object): boolean {
  write(key, value);
  const kept = JSON.stringify(read(key)) === JSON.stringify(value);
  if (!kept) remove(key);
  return kept;
}

const importBlobs = whenReachable(() => import("./blobs"));

/** The store of pictures that wait. Null if its code cannot be fetched. */
export const loadBlobs = () => importBlobs().catch(() => null);

export function sweepBlobs(): void {
  void loadBlobs().then((blobs) => blobs?.sweep());
}
