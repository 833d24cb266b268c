/** A stretch of a message that is set in one way. */
export interface Passage {
  kind: "prose" | "code" | "art";
  text: string;
}

const FENCE = /^([ \t]*)(`{3,})([^`]*)$/;
const ITEM = /^\s*(?:[-*+]|\d{1,3}[.)]) +[*`]*[\p{L}\p{N}]/u;
// Letters that only repeat, as in "ooo", are strokes of a drawing.
const WORD = /(\p{L})(?!\1)\p{L}\p{L}|\p{sc=Han}{2}/u;
const STROKE = /[\\/|_^*#=+<>()@\u2500-\u25ff\u2800-\u28ff]/;
const TABLE_RULE = /^\|? *:?-+:? *(?:\| *:?-+:? *)+\|?$/;

const isBlank = (line: string) => line.trim() === "";
const isDrawn = (line: string) => STROKE.test(line) && !WORD.test(line) && !ITEM.test(line);
const isTable = (lines: string[]) =>
  lines.some(
    (line, at) => TABLE_RULE.test(line.trim()) && /[\p{L}\p{N}]/u.test(lines[at - 1] ?? ""),
  );

/** Where ASCII art begins and ends in a paragraph. A few lines of it may have words. */
function drawingIn(lines: string[]): [number, number] | undefined {
  if (lines.length < 2) return;
  const drawn = lines.flatMap((line, at) => (isDrawn(line) ? at : []));
  const [from = 0, last = 0] = [drawn[0], drawn.at(-1)];
  const dense = drawn.length >= 2 && 2 * drawn.length > last - from;
  return dense && !isTable(lines) ? [from, last + 1] : undefined;
}

/** Where the block that begins at this line ends. Code still being written has no closing fence. */
function endOf(lines: string[], start: number, fence?: string): number {
  const ends = (line: string) =>
    fence
      ? line.trim().startsWith(fence) && /^`+$/.test(line.trim())
      : isBlank(line) || FENCE.test(line);
  let end = start + 1;
  while (end < lines.length && !ends(lines[end] ?? "")) end++;
  return end;
}

/** Cuts a message into paragraphs, fenced code and drawings. */
export function passagesOf(text: string): Passage[] {
  const lines = text.split(/\r?\n/);
  const found: Passage[] = [];
  function add(kind: Passage["kind"], some: string[]): void {
    if (some.length === 0) return;
    const [before, text] = [found.at(-1), some.join("\n")];
    // An indented paragraph belongs to the list item above it.
    const goesOn = kind === "prose" && before?.kind === kind && /^(?: {2}|\t)/.test(text);
    if (goesOn && ITEM.test(before.text)) before.text += `\n\n${text}`;
    else found.push({ kind, text });
  }
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (isBlank(line)) continue;
    const [, indent = "", fence] = FENCE.exec(line) ?? [];
    const end = endOf(lines, at, fence);
    if (fence) {
      const dedent = (one: string) => (one.startsWith(indent) ? one.slice(indent.length) : one);
      // Backticks around nothing are shown as they were typed.
      if (end === at + 1) add("prose", lines.slice(at, end + 1));
      else add("code", lines.slice(at + 1, end).map(dedent));
      at = end;
      continue;
    }
    const paragraph = lines.slice(at, end);
    const [from, to] = drawingIn(paragraph) ?? [0, 0];
    add("prose", paragraph.slice(0, from));
    add("art", paragraph.slice(from, to));
    add("prose", paragraph.slice(to));
    at = end - 1;
  }
  return found;
}
