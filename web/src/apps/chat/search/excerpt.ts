// In UTF-16 units.
const LEAD = 14;
const LENGTH = 240;
// In Latin letters, at 320 px. Three lines are shown, and the match must fall within them.
const TWO_LINES = 56;

export interface Piece {
  text: string;
  marked: boolean;
}

/** Moves a cut out of the middle of a character that takes two UTF-16 units. */
const whole = (text: string, at: number) => (/[\udc00-\udfff]/.test(text[at] ?? "") ? at - 1 : at);

function startBefore(text: string, match: number): number {
  const wide = text.slice(0, Math.min(match, TWO_LINES)).match(/[\u2e80-\uffff]/g)?.length ?? 0;
  if (match + wide <= TWO_LINES) return 0;
  const latest = match - LEAD;
  const space = text.slice(latest - LEAD, latest).lastIndexOf(" ");
  return space < 0 ? whole(text, latest) : latest - LEAD + space + 1;
}

/** The text from shortly before its first match, in pieces. */
export function excerpt(text: string, marks: number[][]): Piece[] {
  const start = startBefore(text, marks[0]?.[0] ?? 0);
  const end = whole(text, Math.min(text.length, start + LENGTH));
  const pieces = [{ text: start > 0 ? "…" : "", marked: false }];
  let at = start;
  function take(upTo: number, marked: boolean): void {
    const to = Math.min(Math.max(at, upTo), end);
    pieces.push({ text: text.slice(at, to), marked });
    at = to;
  }
  for (const [from = 0, to = 0] of marks) {
    if (from >= end) break;
    take(from, false);
    take(to, true);
  }
  take(end, false);
  if (end < text.length) pieces.push({ text: "…", marked: false });
  return pieces.filter((piece) => piece.text);
}
