import { Footprints, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { memoryText } from "../../i18n/memory";
import { go } from "../../shell/route";
import { Button } from "../../ui/Button";
import { State } from "../../ui/State";
import { useMemory } from "./context";
import { formatDay, formatRoughly } from "./dates";
import { AddExperienceSheet } from "./forms/ExperienceSheets";
import { groupBy } from "./groups";
import { Section } from "./MemoryScreen";
import { Paged } from "./Paged";
import { storyPath } from "./paths";
import type { Diary, Experience } from "./types";
import "./thread.css";

export function TimelineTab() {
  const text = memoryText().timeline;
  const { calls } = useMemory();
  const [adding, setAdding] = useState(false);
  const add = (
    <Button small onClick={() => setAdding(true)}>
      <Plus size={16} />
      {text.add}
    </Button>
  );
  const empty = (
    <State picture={<Footprints size={32} />} title={text.none} text={text.noneText}>
      {add}
    </State>
  );
  return (
    <>
      <Paged load={calls.timeline} empty={empty}>
        {(items) =>
          // By year, since a month's heading would claim more than some entries know.
          groupBy(items, (item) => formatRoughly(item.at, "year")).map(([year, entries], index) => (
            <Section key={year} title={year} action={index === 0 && add}>
              <ol class="thread">
                {entries.map((entry) => (
                  <Entry key={entry.id} entry={entry} />
                ))}
              </ol>
            </Section>
          ))
        }
      </Paged>
      {adding && <AddExperienceSheet onClose={() => setAdding(false)} />}
    </>
  );
}

function Entry({ entry }: { entry: Experience | Diary }) {
  const text = memoryText().timeline;
  const { slug, companion } = useMemory();
  function when(): string {
    if (entry.kind === "diary") return `${formatDay(entry.at)} · ${text.diaryOf(companion.name)}`;
    const rough = formatRoughly(entry.at, entry.certainty);
    return entry.certainty === "unknown" ? `${rough} · ${text.told(formatDay(entry.at))}` : rough;
  }
  return (
    <li class={entry.kind === "diary" ? "diary-entry" : "marked"}>
      <button type="button" class="thing-words" onClick={() => go(storyPath(slug, entry))}>
        <span class="thing-caption">{when()}</span>
        <span class="thing-text">{entry.text}</span>
      </button>
    </li>
  );
}
