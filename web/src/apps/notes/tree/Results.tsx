import { SearchX } from "lucide-preact";
import { answer, api } from "../../../api/client";
import { notesText } from "../../../i18n/notes";
import { go } from "../../../shell/route";
import { ProblemNotice } from "../../../ui/Notice";
import { Pending, State } from "../../../ui/State";
import { useLoad } from "../../../ui/useLoad";
import { useEvents, useTree } from "../context";
import { pagePath } from "../notes";
import { PageRow } from "./PageRow";

const MOST_TITLES = 8;

/** Titles match at once, on the device. The server's search by words and meaning follows. */
export function Results({ q }: { q: string }) {
  const text = notesText().list;
  const tree = useTree();
  const { data, problem, reload } = useLoad(() =>
    answer(api.GET("/api/pages/search", { params: { query: { q, limit: 40 } } })),
  );
  useEvents((event) => event.type === "pages" && reload());
  const hits = data?.items.filter(({ page }) => tree.get(page.id)) ?? [];
  const excerpts = new Map(hits.map(({ page, excerpt }) => [page.id, excerpt]));
  const byTitle = tree.matching(q).slice(0, MOST_TITLES);
  const ids = new Set([...byTitle.map(({ id }) => id), ...excerpts.keys()]);
  const pages = [...ids].flatMap((id) => tree.get(id) ?? []);
  if (pages.length === 0) {
    if (!data) return <Pending problem={problem} retry={reload} />;
    return <State picture={<SearchX size={32} />} title={text.none} text={text.noneText} />;
  }
  return (
    <section class="page page-results" aria-label={text.results}>
      <ProblemNotice problem={problem} />
      <div class="rows">
        {pages.map((page) => (
          <PageRow
            key={page.id}
            page={page}
            excerpt={excerpts.get(page.id)}
            onClick={() => go(pagePath(page.id))}
          />
        ))}
      </div>
    </section>
  );
}
