// Laying out text is what makes a slow phone stutter, so messages are shown a portion at a time.

import type { Message } from "../../api/types";
import type { Page, Side, Stretch } from "./pages";

// In short messages. A long one counts as several.
const AT_FIRST = 32;
const SLICE = 10;
const SHORT_CHARACTERS = 150;

/** How many of these, from the first on, make a portion. */
function countOf(messages: Message[], portion: number): number {
  let weight = 0;
  const last = messages.findIndex(({ text }) => {
    weight += 1 + Math.floor(text.length / SHORT_CHARACTERS);
    return weight >= portion;
  });
  return last < 0 ? messages.length : last + 1;
}

/** Enough of a stretch to fill the view at a place, or with none at its end. */
export function around({ messages, older, newer }: Stretch, place: string | null): Stretch {
  const before = messages.filter(({ order }) => !place || order < place).reverse();
  const at = before.length;
  // The message at the place is not counted: the view may be at the very end of a long one.
  const to = at + 1 + countOf(messages.slice(at + 1), AT_FIRST / 2);
  const from = at - countOf(before, to < messages.length ? AT_FIRST / 2 : AT_FIRST);
  const kept = messages.slice(from, to);
  return {
    messages: kept,
    older: from > 0 ? (kept[0]?.order ?? null) : older,
    newer: to < messages.length ? (kept.at(-1)?.order ?? null) : newer,
  };
}

/** A page as several small ones, the nearest to the window first. */
export function* slices({ messages, next }: Page, side: Side): Generator<Page> {
  const rest = side === "older" ? [...messages].reverse() : [...messages];
  do {
    const slice = rest.splice(0, countOf(rest, SLICE));
    yield { messages: slice, next: rest.length > 0 ? (slice.at(-1)?.order ?? null) : next };
  } while (rest.length > 0);
}
