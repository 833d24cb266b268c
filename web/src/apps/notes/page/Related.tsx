import { notesText } from "../../../i18n/notes";
import { go } from "../../../shell/route";
import { Group } from "../../chat/actions/Group";
import type { PageLine, Schemas } from "../calls";
import { useTree } from "../context";
import { pagePath } from "../notes";
import { PageRow } from "../tree/PageRow";

const MOST_WITHIN = 50;

/** Under a page: the pages within it, and those that link to it. */
export function Related({ id, links }: { id: string; links?: Schemas["PageLinks"] }) {
  const text = notesText().page;
  const tree = useTree();
  const within = tree.within(id);
  const backlinks = links?.backlinks.filter(({ page }) => tree.get(page.id)) ?? [];
  const row = (page: PageLine, excerpt?: string) => (
    <PageRow key={page.id} page={page} excerpt={excerpt} onClick={() => go(pagePath(page.id))} />
  );
  return (
    <footer class="page-foot stack">
      <Group title={text.within}>{within.slice(0, MOST_WITHIN).map((page) => row(page))}</Group>
      {within.length > MOST_WITHIN && <p class="hint">{text.andMore}</p>}
      <Group title={text.backlinks}>
        {backlinks.map(({ page, excerpt }) => row(page, excerpt))}
      </Group>
      {links?.more && <p class="hint">{text.andMore}</p>}
    </footer>
  );
}
