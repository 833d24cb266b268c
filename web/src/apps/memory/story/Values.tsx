import { memoryText } from "../../../i18n/memory";
import { replace } from "../../../shell/route";
import { classes } from "../../../ui/classes";
import { useMemory } from "../context";
import { storyPath } from "../paths";
import { standingOf } from "../ThingWords";
import type { Fact } from "../types";
import { spanOf } from "./span";
import "../thread.css";

/** A fact's values over time. Each has a story of its own, with its own sources. */
export function Values({ values, current }: { values: Fact[]; current: string }) {
  const { writtenBy } = memoryText().story;
  const { slug, companion } = useMemory();
  // "Likes" and "dislikes" follow each other with the same value.
  const labelsDiffer = new Set(values.map((fact) => fact.label)).size > 1;
  return (
    <ol class="thread">
      {values.map((fact) => (
        <li key={fact.id} class={classes("", { marked: fact.id === current })}>
          <button
            type="button"
            class="thing-words"
            aria-current={fact.id === current}
            onClick={() => replace(storyPath(slug, fact))}
          >
            <span class="thing-caption">
              <span>{spanOf(fact)}</span>
              {standingOf(fact) && <span class="thing-tag">{standingOf(fact)}</span>}
            </span>
            <span class={classes("thing-text", { "thing-ended": fact.ends })}>
              {labelsDiffer ? `${fact.label} · ${fact.value}` : fact.value}
            </span>
            <span class="hint">{writtenBy[fact.author](companion.name)}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
