import { Redo2, Undo2 } from "lucide-preact";
import { formatMoment } from "../../../i18n/format";
import { memoryText } from "../../../i18n/memory";
import { go } from "../../../shell/route";
import { classes } from "../../../ui/classes";
import { ActionButton } from "../ActionButton";
import { useMemory } from "../context";
import { messagePath, storyPath } from "../paths";
import { ThingWords } from "../ThingWords";
import type { Change } from "../types";
import "./review.css";

export function ChangeList({ changes, inStory }: { changes: Change[]; inStory?: boolean }) {
  return (
    <ul class="rows entries">
      {changes.map((change) => (
        <ChangeLine key={change.id} change={change} inStory={inStory} />
      ))}
    </ul>
  );
}

function ChangeLine({ change, inStory }: { change: Change; inStory?: boolean }) {
  const text = memoryText().changes;
  const { slug, companion, calls } = useMemory();
  const { id, action, author, at, undone, thing } = change;
  const who = author === "user" ? text.you : author === "companion" ? companion.name : text[author];
  const way = undone ? "redo" : "undo";
  // A model's reason is what was said. The user's own edits and verdicts need none.
  const source = author !== "user" && !thing.trashed && thing.sources[0];
  const words = <ThingWords thing={thing} untagged={!thing.trashed} />;
  return (
    <li class={classes("entry change", { undone })}>
      <p class="change-head">
        <strong>{text.actions[action](who)}</strong>
        {undone && <span class="thing-tag">{text.undone}</span>}
        <time dateTime={at}>{formatMoment(new Date(at))}</time>
      </p>
      {inStory ? (
        words
      ) : (
        <button type="button" onClick={() => go(storyPath(slug, thing))}>
          {words}
        </button>
      )}
      <ActionButton action={() => calls.revise(way, id)}>
        {undone ? <Redo2 size={15} /> : <Undo2 size={15} />}
        {text[way]}
      </ActionButton>
      {inStory && source && (
        <button type="button" class="text-button" onClick={() => go(messagePath(slug, source))}>
          {text.why}
        </button>
      )}
    </li>
  );
}
