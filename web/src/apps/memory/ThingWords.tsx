import { Pin } from "lucide-preact";
import type { PlainMessage } from "../../api/types";
import { thingText } from "../../i18n/things";
import { classes } from "../../ui/classes";
import { formatDay, formatRoughly } from "./dates";
import { useNames } from "./names";
import type { Thing } from "./types";
import "./things.css";

function useCaption(thing: Thing, bare?: boolean): string {
  const nameOf = useNames();
  const under = (heading: string, rest: string) => (bare ? rest : `${heading} · ${rest}`);
  const kind = thingText().kinds[thing.kind];
  switch (thing.kind) {
    case "fact":
      return under(nameOf(thing.subject), thing.label);
    case "experience":
      return under(kind, formatRoughly(thing.at, thing.certainty));
    case "highlight":
      return under(kind, `${nameOf(thing.message.role)} · ${formatDay(thing.message.at)}`);
    case "relation":
      return under(kind, typeName(thing.type));
    case "diary":
      return `${kind} · ${formatDay(thing.at)}`;
  }
}

export const typeName = (type: string) => type.replaceAll("_", " ");

export function wordsOf(thing: Thing): string {
  if (thing.kind === "fact") return thing.value;
  if (thing.kind === "highlight") return thing.message.text;
  if (thing.kind === "relation") return thing.ends.map((end) => end.text).join(" → ");
  return thing.text;
}

/** Why it is not simply true now, if it is not. */
export function standingOf(thing: Thing): string | undefined {
  const text = thingText();
  if (thing.kind === "fact" && thing.ends) return text.past;
  if (thing.trashed) return text.trashed;
  if (thing.status !== "active") return text[thing.status];
  return thing.kind === "fact" && thing.tense !== "present" ? text[thing.tense] : undefined;
}

interface Props {
  thing: Thing;
  /** For a list whose heading already names the subject or the kind. */
  bare?: boolean;
  /** For a list in which everything has the same standing. */
  untagged?: boolean;
}

/** Any remembered thing in a caption and a few lines. */
export function ThingWords({ thing, bare, untagged }: Props) {
  const caption = useCaption(thing, bare);
  const isFact = thing.kind === "fact";
  // "No longer likes tea" must never read as "likes tea".
  const standing = (!untagged || (isFact && thing.ends)) && standingOf(thing);
  return (
    <span class="thing-words">
      <span class="thing-caption">
        <span>{caption}</span>
        {isFact && thing.pinned && <Pin size={13} role="img" aria-label={thingText().pinned} />}
        {standing && <span class="thing-tag">{standing}</span>}
      </span>
      <span class={classes("thing-text", { "thing-ended": isFact && thing.ends })}>
        {wordsOf(thing)}
      </span>
    </span>
  );
}

export function MessageWords({ message, tag }: { message: PlainMessage; tag?: string }) {
  const nameOf = useNames();
  return (
    <span class="thing-words">
      <span class="thing-caption">
        <span>
          {nameOf(message.role)} · {formatRoughly(message.at, "exact")}
        </span>
        {tag && <span class="thing-tag">{tag}</span>}
      </span>
      <span class="thing-text">{message.text}</span>
    </span>
  );
}
