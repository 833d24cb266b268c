// Texts here are exactly what the server stores: a carriage return is a character of its line.

import { ChangeSet, Text } from "@codemirror/state";
import type { Schemas } from "../calls";

export type Span = Schemas["PageSpanView"];

export const textOf = (stored: string) => Text.of(stored.split("\n"));

export const lineEndOf = (text: Text) => (text.line(1).text.endsWith("\r") ? "\r\n" : "\n");

export function spansOf(changes: ChangeSet): Span[] {
  const spans: Span[] = [];
  changes.iterChanges((start, end, _from, _to, text) => {
    spans.push({ start, end, text: text.toString() });
  });
  return spans;
}

export const changesOf = (spans: Span[], length: number) =>
  ChangeSet.of(
    spans.map(({ start, end, text }) => ({ from: start, to: end, insert: text })),
    length,
    "\n",
  );

/** Whole lines, and what each side changed in them. */
interface Place {
  from: number;
  to: number;
  mine: Span[];
  theirs: Span[];
}

function placesOf(text: Text, mine: ChangeSet, theirs: ChangeSet): Place[] {
  const sided = [
    ...spansOf(mine).map((span) => ({ span, side: "mine" as const })),
    ...spansOf(theirs).map((span) => ({ span, side: "theirs" as const })),
  ].sort((a, b) => a.span.start - b.span.start);
  const places: Place[] = [];
  for (const { span, side } of sided) {
    const { from } = text.lineAt(span.start);
    const last = text.lineAt(span.end);
    const to = last.to - Number(last.to > span.end && last.text.endsWith("\r"));
    let place = places.at(-1);
    if (!place || from > place.to) {
      place = { from, to, mine: [], theirs: [] };
      places.push(place);
    }
    place.to = Math.max(place.to, to);
    place[side].push(span);
  }
  return places;
}

const isDisputed = ({ mine, theirs }: Place) =>
  mine.some((a) => theirs.some((b) => a.start < b.end && b.start < a.end));

/** Their lines, whole, to stand below mine. */
function belowMine(text: Text, { from, to, theirs }: Place): Span {
  const within = theirs.map((span) => ({
    ...span,
    start: span.start - from,
    end: span.end - from,
  }));
  const lines = changesOf(within, to - from)
    .apply(text.slice(from, to))
    .toString();
  return { start: to, end: to, text: lines && lineEndOf(text) + lines };
}

/**
 * Both sides changed `text`. `incoming` goes on top of my changes and `outgoing` on top of theirs,
 * to the same result. Where they changed the same words, it has both, as on the server.
 */
export function rebase(text: Text, mine: ChangeSet, theirs: ChangeSet) {
  const places = mine.empty || theirs.empty ? [] : placesOf(text, mine, theirs);
  if (!places.some(isDisputed)) {
    return { incoming: theirs.map(mine), outgoing: mine.map(theirs, true), conflict: false };
  }
  const kept = places.flatMap((place) =>
    isDisputed(place) ? [belowMine(text, place)] : place.theirs,
  );
  const incoming = changesOf(kept, text.length).map(mine);
  const outgoing = theirs.invert(text).compose(mine).compose(incoming);
  return { incoming, outgoing, conflict: true };
}
