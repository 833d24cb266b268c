// A page is parsed and laid out a portion at a time, so that a long one opens as fast as a short one.

import type { Text } from "@codemirror/state";

export interface Portion {
  /** Of its first line, from 1. */
  line: number;
  text: string;
}

const SIZE = 12_000;
const FENCE = /^ {0,3}(`{3,}(?!.*`)|~{3,})/;
const HEADING = /^#{1,6} +(.*)/;

/** How many lines the front matter has. */
export function frontMatterLines(doc: Text): number {
  if (doc.line(1).text.trimEnd() !== "---") return 0;
  for (let number = 2; number <= doc.lines; number++) {
    if (/^(---|\.\.\.)\s*$/.test(doc.line(number).text)) return number;
  }
  return 0;
}

/** The mark of the code block that is open after this line. */
function fenceAfter(text: string, fence: string): string {
  const mark = FENCE.exec(text)?.[1];
  if (mark && !fence) return mark;
  return mark?.startsWith(fence) && text.trim() === mark ? "" : fence;
}

/** Cut between blocks. A block that goes on and on is cut where a line is not indented. */
export function portionsOf(doc: Text, skipped: number): Portion[] {
  const portions: Portion[] = [];
  let [lines, size, line, fence] = [[] as string[], 0, skipped + 1, ""];
  if (line > doc.lines) return [];
  for (const text of doc.iterLines(line)) {
    const isFull = size > (lines.at(-1) === "" ? SIZE : 4 * SIZE);
    if (isFull && !fence && /^\S/.test(text)) {
      portions.push({ line, text: lines.join("\n") });
      [lines, size, line] = [[], 0, line + lines.length];
    }
    fence = fenceAfter(text, fence);
    // The parser would count a lone carriage return as a line.
    lines.push(text.replaceAll("\r", " "));
    size += text.length + 1;
  }
  return [...portions, { line, text: lines.join("\n") }];
}

const slug = (words: string) => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || words.trim();

/** The line of a heading, or of a block that ends in `^id`. */
export function lineOf(doc: Text, heading: string): number | undefined {
  const wanted = slug(heading);
  const isBlock = heading.startsWith("^");
  let [fence, alike] = ["", undefined as number | undefined];
  // In front matter and in code, a # starts a comment.
  for (let number = frontMatterLines(doc) + 1; number <= doc.lines; number++) {
    const text = doc.line(number).text.trimEnd();
    fence = fenceAfter(text, fence);
    if (fence) continue;
    const words = HEADING.exec(text)?.[1];
    if (isBlock ? text.endsWith(heading) : words === heading) return number;
    // "C++" and "C#" are alike, so the very words come first.
    if (!isBlock && words && slug(words) === wanted) alike ??= number;
  }
  return alike;
}
