import { Problem } from "../../../api/problem";
import { t } from "../../../i18n";
import { randomHex, read, remove, write } from "../../../shell/device";
import { upload } from "../../../shell/look";
import type { Queue } from "./queue";

const CLAIM_MS = 3000;
const POLL_MS = 100;
const LEAST_TIMEOUT_MS = 30_000;
const SLOWEST_BYTES_PER_MS = 20;

type Claim = { by: string; at: number };

const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));

/**
 * Ends once the message has its upload, or is gone. Tabs take turns by a claim that runs out, since
 * plain http:// has no Web Locks. Should two win, one upload is wasted, and the message still goes once.
 */
export async function uploadOnce(queue: Queue, id: string): Promise<void> {
  const key = `${queue.keyOf(id)}.claim`;
  const by = randomHex(4);
  const renew = () => queue.get(id) && write(key, { by, at: Date.now() });
  for (;;) {
    const other = read<Claim>(key);
    if (!other || Math.abs(Date.now() - other.at) > CLAIM_MS) renew();
    await pause();
    const entry = queue.get(id);
    if (!entry || entry.upload || entry.problem) return remove(key);
    if ((read<Claim>(key)?.by ?? by) === by) break;
  }

  const stop = new AbortController();
  let deadline = Infinity;
  const watch = setInterval(() => {
    if (!queue.get(id) || Date.now() > deadline) stop.abort();
    else renew();
  }, CLAIM_MS / 3);
  try {
    const file = await queue.file(id);
    if (!file) throw new Problem("picture_lost", t().composer.pictureLost);
    deadline = Date.now() + LEAST_TIMEOUT_MS + file.size / SLOWEST_BYTES_PER_MS;
    queue.change(id, { upload: (await upload(file, stop.signal)).id });
  } finally {
    clearInterval(watch);
    remove(key);
  }
}
