import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { changesOf } from "../../../api/changes";
import type { Companion } from "../../../api/types";
import { searchText } from "../../../i18n/search";
import { account } from "../../../shell/account";
import { onForget } from "../../../shell/device";
import { go } from "../../../shell/route";
import { BackButton } from "../../../shell/Screen";
import { Calendar } from "./Calendar";
import { Filters } from "./Filters";
import { Results } from "./Results";
import { SearchField } from "./SearchField";
import { Search } from "./search";
import "./search.css";

/** The search that was left by a jump into the chat, for the way back. */
let parked: { search: Search; owner?: string } | null = null;
onForget(() => {
  parked = null;
});

function resume(slug: string): Search | undefined {
  const left = parked;
  parked = null;
  if (left?.search.slug !== slug || left.owner !== account.peek()?.name) return;
  left.search.catchUp({ hide: true });
  return left.search;
}

export function SearchScreen({ companion }: { companion: Companion }) {
  const { slug } = companion;
  const [resumed] = useState(() => resume(slug));
  const [search] = useState(() => resumed ?? new Search(slug));
  const page = useRef<HTMLDivElement>(null);
  const changes = changesOf(slug).value;
  useEffect(() => search.catchUp(), [changes]);

  // A further page, or the same results loaded again, has the same query and leaves the view alone.
  const shown = search.found.value?.query;
  useLayoutEffect(() => {
    if (!shown || !page.current) return;
    page.current.scrollTop = search.scrollTop;
    search.scrollTop = 0;
  }, [shown]);

  function jump(id: string): void {
    search.scrollTop = search.isIdle ? 0 : (page.current?.scrollTop ?? 0);
    parked = { search, owner: account.peek()?.name };
    go(`/chat/${slug}/${id}`);
  }
  return (
    <main class="screen archive">
      <header class="bar">
        <BackButton parent={`/chat/${slug}`} />
        <h1 class="unseen">{searchText().title(companion.name)}</h1>
        <SearchField search={search} focus={!resumed} />
      </header>
      <Filters search={search} name={companion.name} />
      <div class="page" ref={page}>
        {search.isIdle ? (
          <Calendar slug={slug} month={search.month} onJump={jump} />
        ) : (
          <Results search={search} companion={companion} onJump={jump} />
        )}
      </div>
    </main>
  );
}
