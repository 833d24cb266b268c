// Adding and removing companions. Each also updates the tab, which need not wait for the event.

import { answer, api } from "../api/client";
import { asProblem } from "../api/problem";
import { explain, t } from "../i18n";
import { toast } from "../ui/Toast";
import { go } from "./route";
import type { SignedIn } from "./signedIn";

export async function addSample(signedIn: SignedIn): Promise<void> {
  const sample = await answer(api.POST("/api/sample"));
  signedIn.keep(sample);
  go(`/chat/${sample.slug}`);
}

export function deleteCompanion(slug: string, query: { erase?: boolean; dry_run?: boolean }) {
  return answer(api.DELETE("/api/companions/{slug}", { params: { path: { slug }, query } }));
}

export async function restoreCompanion(signedIn: SignedIn, slug: string): Promise<void> {
  const params = { path: { slug } };
  signedIn.keep(await answer(api.POST("/api/trash/{slug}/restore", { params })));
}

export async function trashCompanion(signedIn: SignedIn, slug: string): Promise<void> {
  await deleteCompanion(slug, {});
  signedIn.drop(slug);
  const undo = () =>
    restoreCompanion(signedIn, slug).then(
      () => go(`/chat/${slug}`),
      (error) => toast(explain(asProblem(error)), { label: t().common.tryAgain, run: undo }),
    );
  toast(t().companions.trashed, { label: t().common.undo, run: undo });
}
