import type { ChangeSet, Text } from "@codemirror/state";
import { answer, api } from "../../../api/client";
import { asProblem, type Problem } from "../../../api/problem";
import { createPage, ofPage, removePage, type Schemas } from "../calls";
import { spansOf } from "./rebase";

const MOST_SPANS = 10_000;
const PATIENCE_MS = 15_000;
// At three bytes each, these stay under the 64 KiB that a browser sends for a closing tab.
const KEEPALIVE_CHARACTERS = 15_000;
const SLOWEST_CHARACTERS_PER_MS = 10;

/** Whether sending the same again could go better. */
export const isPassing = ({ status }: Problem) => ![400, 404, 409, 413, 422].includes(status);

/** As after a backup was restored. */
export const isHistoryLost = ({ code }: Problem) =>
  code === "revision_not_found" || code === "stale_revision";

export function sendChanges(id: string, revision: number, base: Text, sent: ChangeSet) {
  const changes = spansOf(sent);
  const body: Schemas["PageSave"] =
    changes.length > MOST_SPANS
      ? { revision, markdown: sent.apply(base).toString() }
      : { revision, changes, length: sent.newLength };
  const size = JSON.stringify(body).length;
  return answer(
    api.PUT("/api/pages/{id}/text", {
      ...ofPage(id),
      body,
      keepalive: size < KEEPALIVE_CHARACTERS,
      signal: AbortSignal.timeout(PATIENCE_MS + Math.ceil(size / SLOWEST_CHARACTERS_PER_MS)),
    }),
  );
}

export const readChanges = (id: string, since: number) =>
  answer(
    api.GET("/api/pages/{id}/changes", {
      params: { path: { id }, query: { since } },
      signal: AbortSignal.timeout(4 * PATIENCE_MS),
    }),
  );

/** Of a page that is not found. One in the trash can come back, and its unsaved typing with it. */
export async function isErased(id: string): Promise<boolean> {
  try {
    await removePage(id, { erase: true, dry_run: true });
    return false;
  } catch (error) {
    return asProblem(error).code === "page_not_found";
  }
}

/** For typing that has no revision to go back to: it becomes a page within its own. */
export const keepApart = (parent: string, title: string, markdown: string) =>
  createPage({ parent, title, markdown });
