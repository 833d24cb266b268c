import { SearchX } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Companion } from "../../../api/types";
import { explain, t } from "../../../i18n";
import { searchText } from "../../../i18n/search";
import { Button } from "../../../ui/Button";
import { Notice } from "../../../ui/Notice";
import { Spinner } from "../../../ui/Progress";
import { Pending, State } from "../../../ui/State";
import { Hit } from "./Hit";
import { canLookInside, type Search } from "./search";

interface Props {
  search: Search;
  companion: Companion;
  onJump: (id: string) => void;
}

export function Results({ search, companion, onJump }: Props) {
  const text = searchText();
  const [found, problem] = [search.found.value, search.problem.value];
  if (!found) return <Pending problem={problem} retry={search.retry} title={text.failed} />;

  const { query, items, next } = found;
  if (items.length === 0) {
    const filtered = query.role || query.since || query.until;
    const hint = filtered ? text.noneFiltered : text.noneText;
    return (
      <div class="state" role="status">
        <State picture={<SearchX size={32} />} title={text.none} text={hint} />
      </div>
    );
  }

  function onClick(event: MouseEvent): void {
    const id = (event.target as Element).closest<HTMLElement>(".hit")?.dataset.id;
    // With these keys, the link opens elsewhere.
    if (!id || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    onJump(id);
  }
  const retry = (
    <Button small onClick={search.retry}>
      {t().common.tryAgain}
    </Button>
  );
  return (
    <>
      <div class="archive-count">
        <p role="status">{text.count(items.length, !!next)}</p>
        {canLookInside(query) && (
          <button type="button" onClick={() => search.ask({ inside: true })}>
            {text.lookInside}
          </button>
        )}
      </div>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: Enter on a link is a click too */}
      <ul class="hits" aria-label={text.results} onClick={onClick}>
        {items.map((message) => (
          <Hit key={message.id} message={message} companion={companion} />
        ))}
      </ul>
      {problem && (
        <Notice tone="bad" actions={retry}>
          {explain(problem)}
        </Notice>
      )}
      {next && !problem && <End search={search} />}
    </>
  );
}

/** Asks for more as it nears the screen. */
function End({ search }: { search: Search }) {
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!end.current) return;
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && search.more(),
      { root: end.current.closest(".page"), rootMargin: "400px" },
    );
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [search.found.value]);
  return (
    <div ref={end} class="archive-end">
      <Spinner />
    </div>
  );
}
