import { Search } from "lucide-preact";
import { useState } from "preact/hooks";
import { memoryText } from "../../i18n/memory";
import { SearchBox } from "../../ui/SearchBox";
import { State } from "../../ui/State";
import { useMemory } from "./context";
import { Loaded } from "./Loaded";
import { MemoryScreen, Section } from "./MemoryScreen";
import { Paged } from "./Paged";
import { SourceLine } from "./SourceLine";
import { ThingLine } from "./ThingLine";
import { useLive } from "./useLive";

export function SearchScreen() {
  const text = memoryText().search;
  // Kept out of the address: the browser's history is beyond the reach of an erasure.
  const [q, setQ] = useState("");
  return (
    <MemoryScreen title={text.title}>
      <SearchBox label={text.box} onSearch={setQ} />
      {q ? (
        <Results q={q} />
      ) : (
        <State picture={<Search size={32} />} title={text.idle} text={text.idleText} />
      )}
    </MemoryScreen>
  );
}

function Results({ q }: { q: string }) {
  const text = memoryText().search;
  const { slug, calls } = useMemory();
  const things = useLive(() => calls.search(q), q);
  return (
    <Loaded live={things}>
      {({ items }) => (
        <>
          <Section title={text.things}>
            {items.length === 0 && <p class="memory-none">{text.noThings}</p>}
            <div class="rows">
              {items.map((thing) => (
                <ThingLine key={thing.id} slug={slug} thing={thing} />
              ))}
            </div>
          </Section>
          <Section title={text.messages}>
            <Paged
              key={q}
              load={(cursor) => calls.searchChat(q, cursor)}
              empty={<p class="memory-none">{text.noMessages}</p>}
            >
              {(messages) => (
                <div class="rows">
                  {messages.map((message) => (
                    <SourceLine key={message.id} message={message} />
                  ))}
                </div>
              )}
            </Paged>
          </Section>
        </>
      )}
    </Loaded>
  );
}
