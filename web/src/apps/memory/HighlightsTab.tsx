import { Quote, Star } from "lucide-preact";
import { memoryText } from "../../i18n/memory";
import { go } from "../../shell/route";
import { State } from "../../ui/State";
import { useMemory } from "./context";
import { formatDay } from "./dates";
import { useNames } from "./names";
import { Paged } from "./Paged";
import { storyPath } from "./paths";
import type { Highlight } from "./types";

export function HighlightsTab() {
  const text = memoryText().highlights;
  const { companion, calls } = useMemory();
  const empty = (
    <State picture={<Star size={32} />} title={text.none} text={text.noneText(companion.name)} />
  );
  return (
    <Paged load={calls.highlights} empty={empty}>
      {(items) => items.map((highlight) => <Kept key={highlight.id} highlight={highlight} />)}
    </Paged>
  );
}

function Kept({ highlight }: { highlight: Highlight }) {
  const { slug, companion } = useMemory();
  const nameOf = useNames();
  const { message, note, author } = highlight;
  return (
    <button type="button" class="card kept" onClick={() => go(storyPath(slug, highlight))}>
      <Quote size={18} />
      <span class="thing-text">{message.text}</span>
      <span class="hint">
        {nameOf(message.role)} · {formatDay(message.at)}
      </span>
      <span class="hint kept-note">
        {memoryText().highlights.keptBy(author === "user" ? null : companion.name, note)}
      </span>
    </button>
  );
}
