import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { changesOf } from "../../api/changes";
import { t } from "../../i18n";
import { Spinner } from "../../ui/Progress";
import { useMemory } from "./context";
import { Loaded, LoadProblem } from "./Loaded";
import type { Page } from "./types";
import { useLive } from "./useLive";

interface Props<T> {
  load: (cursor?: string) => Promise<Page<T>>;
  empty: ComponentChildren;
  children: (items: T[], pages: T[][]) => ComponentChildren;
}

/** A list that grows as one scrolls. A change reloads every page, as any may hold erased text. */
export function Paged<T>({ load, empty, children }: Props<T>) {
  const changes = changesOf(useMemory().slug);
  const [wanted, setWanted] = useState(1);
  const held = useRef({ at: -1, pages: [] as Page<T>[] });

  const live = useLive(async () => {
    const at = changes.peek();
    const pages = held.current.at === at ? [...held.current.pages] : [];
    while (pages.length < wanted && pages.at(-1)?.next !== null) {
      pages.push(await load(pages.at(-1)?.next ?? undefined));
    }
    held.current = { at, pages };
    return pages;
  }, wanted);

  function list(loaded: Page<T>[]) {
    const pages = loaded.map((page) => page.items);
    const items = pages.flat();
    const more = loaded.at(-1)?.next !== null;
    if (items.length === 0 && !more) return empty;
    const failedAtTheEnd = live.problem && loaded.length < wanted;
    return (
      <>
        {!failedAtTheEnd && <LoadProblem live={live} />}
        {children(items, pages)}
        {failedAtTheEnd && <LoadProblem live={live} />}
        {more && !live.problem && (
          <ListEnd key={loaded.length} onNear={() => setWanted(loaded.length + 1)} />
        )}
      </>
    );
  }
  const isListed = live.data?.some((page) => page.items.length > 0);
  return live.data && isListed ? list(live.data) : <Loaded live={live}>{list}</Loaded>;
}

function ListEnd({ onNear }: { onNear: () => void }) {
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!end.current) return;
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && onNear(),
      { root: end.current.closest(".page"), rootMargin: "600px" },
    );
    observer.observe(end.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={end} class="list-end" role="status" aria-label={t().common.loading}>
      <Spinner />
    </div>
  );
}
