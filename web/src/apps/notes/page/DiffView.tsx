import { h } from "preact";
import { notesText } from "../../../i18n/notes";
import type { Schemas } from "../calls";

const TAGS = { same: "span", removed: "del", added: "ins" };
const MOST_HUNKS = 200;

export function DiffView({ diff }: { diff: Schemas["Diff"] }) {
  const text = notesText().history;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it
    <section class="diff" tabIndex={0} aria-label={text.changes}>
      {diff.hunks.slice(0, MOST_HUNKS).map(({ parts }, index) => (
        <p key={index}>{parts.map((part) => h(TAGS[part.kind], null, part.text))}</p>
      ))}
      {diff.hunks.length === 0 && <p class="hint">{text.same}</p>}
      {(diff.cut || diff.hunks.length > MOST_HUNKS) && <p class="hint">{text.cut}</p>}
    </section>
  );
}
