import { Link2, Wind } from "lucide-preact";
import { useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { thingText } from "../../../i18n/things";
import { Button } from "../../../ui/Button";
import { State } from "../../../ui/State";
import { useMemory } from "../context";
import { AddRelationSheet } from "../forms/RelationSheets";
import { Loaded } from "../Loaded";
import { MemoryScreen, Section } from "../MemoryScreen";
import { FOLDERS, type Folder } from "../paths";
import { RelationList } from "../relations/RelationList";
import { ChangeList } from "../review/ChangeList";
import { SourceLine } from "../SourceLine";
import type { Kind, Story } from "../types";
import { useLive } from "../useLive";
import { Actions } from "./Actions";
import { Portrait } from "./Portrait";
import { Standing } from "./Standing";
import { Values } from "./Values";
import "./story.css";

export function StoryScreen({ folder, id }: { folder: Folder; id: string }) {
  const text = memoryText().story;
  const { calls } = useMemory();
  const story = useLive(() => calls.story(folder, id));
  const kind = Object.keys(FOLDERS).find((one) => FOLDERS[one as Kind] === folder) as Kind;
  // It may be erased while it is open, and must then leave the screen.
  const isGone = [404, 410, 422].includes(story.problem?.status ?? 0);
  return (
    <MemoryScreen title={thingText().kinds[kind]}>
      {isGone ? (
        <State picture={<Wind size={32} />} title={text.gone} text={text.goneText} />
      ) : (
        <Loaded live={story}>{(data) => <Told story={data} />}</Loaded>
      )}
    </MemoryScreen>
  );
}

function Told({ story }: { story: Story }) {
  const text = memoryText().story;
  const { thing, history, sources, changes } = story;
  const hasOtherValues = history.some((value) => value.id !== thing.id);
  return (
    <>
      <Standing thing={thing} />
      <div class="card stack">
        <Portrait thing={thing} />
        <Actions thing={thing} hasOtherValues={hasOtherValues} />
      </div>
      {hasOtherValues && (
        <Section title={text.overTime}>
          <Values values={history} current={thing.id} />
        </Section>
      )}
      {sources.length > 0 && (
        <Section title={text.sources}>
          <div class="rows">
            {sources.map((message) => (
              <SourceLine key={message.id} message={message} />
            ))}
          </div>
        </Section>
      )}
      {thing.kind !== "relation" && <Relations story={story} />}
      {changes.length > 0 && (
        <Section title={text.changes}>
          <ChangeList changes={changes} inStory />
        </Section>
      )}
    </>
  );
}

function Relations({ story: { thing, relations } }: { story: Story }) {
  const text = memoryText();
  const [adding, setAdding] = useState(false);
  const canAdd = thing.status === "active" && !thing.trashed;
  if (!canAdd && relations.length === 0) return null;
  const add = canAdd && (
    <Button small onClick={() => setAdding(true)}>
      <Link2 size={16} />
      {text.relations.add}
    </Button>
  );
  return (
    <Section title={text.tabs.relations} action={add}>
      {relations.length > 0 ? (
        <RelationList relations={relations} />
      ) : (
        <p class="memory-none">{text.story.noRelations}</p>
      )}
      {adding && <AddRelationSheet from={thing} onClose={() => setAdding(false)} />}
    </Section>
  );
}
