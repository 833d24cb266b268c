import type { ComponentChild } from "preact";

// The closing fence is optional, for code that is still being written.
const FENCED = /(?:^|\n+)```[^\n`]*\n([\s\S]*?)(?:\n```[ \t]*(?=\n|$)|$)/;
// A short bracketed run with no word in it, and narrow enough for any screen.
const KAOMOJI = /([(（](?:(?![\p{sc=Han}\n()（）]|[a-z]{2}).){2,10}[)）])/u;
const ONLY_EMOJI =
  /^(?:\p{Emoji_Presentation}\p{Emoji_Modifier}?|\p{Extended_Pictographic}\uFE0F){1,3}$/u;

export const isOnlyEmoji = (text: string) => ONLY_EMOJI.test(text);

/** Splitting on a pattern with one group leaves what it caught at the odd places. */
const isCaught = (index: number) => index % 2 === 1;

function prose(text: string): ComponentChild[] {
  return text.split(KAOMOJI).map((part, index) =>
    isCaught(index) ? (
      <span key={index} class="kaomoji">
        {part}
      </span>
    ) : (
      part
    ),
  );
}

/** Plain text, with fenced code set apart and kaomoji kept on one line. */
export function Text({ text }: { text: string }) {
  const parts = text.split(FENCED).map((part, index) => {
    if (isCaught(index)) return <pre key={index}>{part}</pre>;
    return prose(index > 0 ? part.replace(/^\n+/, "") : part);
  });
  return <>{parts}</>;
}
