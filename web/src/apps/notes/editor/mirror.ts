// The editor shows a page without its BOM and carriage returns, and the stored text keeps them.
// Both have the same lines, so a place in one is found in the other by line and column.

import { ChangeSet, type ChangeSpec, Text } from "@codemirror/state";
import { changesOf, lineEndOf, spansOf } from "../saving/rebase";

const markOf = (stored: Text) => Number(stored.sliceString(0, 1) === "\ufeff");

export const shownOf = (stored: Text) => Text.of(stored.sliceString(markOf(stored)).split(/\r?\n/));

export function placeInStored(shown: Text, stored: Text, place: number): number {
  const { number, from } = shown.lineAt(place);
  const line = stored.line(number);
  const hasMark = number === 1 && markOf(stored) && shown.sliceString(0, 1) !== "\ufeff";
  return line.from + Number(hasMark) + place - from;
}

function placeInShown(stored: Text, shown: Text, place: number): number {
  const { number, from } = stored.lineAt(place);
  const line = shown.line(number);
  const column = place - from - (number === 1 ? markOf(stored) : 0);
  return line.from + Math.min(Math.max(column, 0), line.length);
}

/** What typing does to the stored text. A new line ends as the page's first does. */
export function toStored(changes: ChangeSet, shown: Text, stored: Text): ChangeSet {
  const spans = spansOf(changes).map(({ start, end, text }) => ({
    start: placeInStored(shown, stored, start),
    end: placeInStored(shown, stored, end),
    text: text.replaceAll("\n", lineEndOf(stored)),
  }));
  return changesOf(spans, stored.length);
}

/** What a change to the stored text does to the editor's. */
export function toShown(changes: ChangeSet, before: Text, after: Text, shown: Text): ChangeSet {
  const wanted = shownOf(after);
  const specs: ChangeSpec[] = [];
  changes.iterChangedRanges((fromA, toA, fromB, toB) => {
    specs.push({
      from: placeInShown(before, shown, fromA),
      to: placeInShown(before, shown, toA),
      insert: wanted.slice(placeInShown(after, wanted, fromB), placeInShown(after, wanted, toB)),
    });
  });
  const mapped = ChangeSet.of(specs, shown.length);
  // A lone carriage return may have become half of a line's end, or the other way round.
  if (mapped.apply(shown).eq(wanted)) return mapped;
  return ChangeSet.of({ from: 0, to: shown.length, insert: wanted }, shown.length);
}
