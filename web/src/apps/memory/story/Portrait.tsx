import { ArrowDown, ChevronRight } from "lucide-preact";
import { memoryText } from "../../../i18n/memory";
import { go } from "../../../shell/route";
import { useMemory } from "../context";
import { storyPath } from "../paths";
import { ThingWords, typeName, wordsOf } from "../ThingWords";
import { type End, endsOf, type Relation, type Thing } from "../types";
import { spanOf } from "./span";

const HEADLINE_CHARACTERS = 40;

/** A thing in full, at the top of its story. */
export function Portrait({ thing }: { thing: Thing }) {
  const text = memoryText().story;
  const { name } = useMemory().companion;
  const isShort = wordsOf(thing).length <= HEADLINE_CHARACTERS;
  const isConfirmed = thing.confirmed && thing.author !== "user";
  const origin = [text.writtenBy[thing.author](name), isConfirmed && text.confirmed];
  return (
    <div class={isShort ? "stack tight portrait short" : "stack tight portrait"}>
      {thing.kind === "relation" ? (
        <Ends relation={thing} />
      ) : (
        <ThingWords thing={thing} bare={thing.kind !== "fact"} />
      )}
      {thing.kind === "fact" && <p>{spanOf(thing)}</p>}
      {thing.kind === "highlight" && thing.note && <p>{thing.note}</p>}
      {thing.kind === "relation" && thing.reason && <p>{thing.reason}</p>}
      <p class="hint">
        {[...origin, thing.kind === "relation" && text.sure(Math.round(thing.confidence * 100))]
          .filter(Boolean)
          .join(" · ")}
      </p>
      {"cues" in thing && thing.cues.length > 0 && <p class="hint">{text.cues(thing.cues)}</p>}
    </div>
  );
}

function Ends({ relation }: { relation: Relation }) {
  const { slug } = useMemory();
  const [from, to] = endsOf(relation);
  const link = (end: End) => (
    <button type="button" class="relation-end" onClick={() => go(storyPath(slug, end))}>
      <span>{end.text}</span>
      <ChevronRight size={18} />
    </button>
  );
  return (
    <div class="stack tight relation-ends">
      {link(from)}
      <span class="relation-type">
        <ArrowDown size={16} />
        {typeName(relation.type)}
      </span>
      {link(to)}
    </div>
  );
}
