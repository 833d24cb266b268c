// Kaomoji are made of Markdown's own marks. While a text is parsed, each mark that is not meant as
// one is swapped for a Unicode noncharacter, which no text holds and the parser passes through.

const MARKS = "*_`\\~|<>#[]-+";
const FIRST_STAND_IN = 0xfdd0;
const MARK = /[*_`\\~|<>#[\]+-]/g;
const STAND_IN = /[\ufdd0-\ufddc]/g;

/** A short bracketed run with no word in it, and narrow enough for any screen. */
export const FACE = /[(（](?:(?![\n()（）]|\p{sc=Han}{2}|[a-z]{2}).){2,14}[)）]/u;

const LITERAL = new RegExp(
  [
    // A face with its arms, unless it is a letter of code.
    String.raw`[\\_]{0,3}(?!.\x60\w\x60)${FACE.source}_{0,2}`,
    // A face with no brackets: *_* -_- >_< *^▽^*
    String.raw`([*^>#+=;@-])(?:_{1,6}|[.oω▽﹏])(?:\1|<)|\*\^.\^\*`,
    String.raw`\d\*\d`,
    // A backslash that escapes nothing, and tildes, which in a chat are a tone of voice.
    String.raw`\\(?![*\x60|]|_\w)|~`,
  ].join("|"),
  "gu",
);

const standIn = (mark: string) => String.fromCharCode(FIRST_STAND_IN + MARKS.indexOf(mark));

export const shield = (text: string) => text.replace(LITERAL, (run) => run.replace(MARK, standIn));

export const unshield = (text: string) =>
  text.replace(STAND_IN, (one) => MARKS.charAt(one.charCodeAt(0) - FIRST_STAND_IN));

/** Markdown's words alone, roughly, for a line that has no room for more. */
export const withoutMarks = (text: string) =>
  unshield(
    shield(text)
      .replace(/!?\[([^\]]*)\]\([^\s)]*\)?/g, "$1")
      .replace(/^(?:#{1,6}|>) +|([^\s*])\*{1,3}|\*{1,3}(?=\S)|`+/gm, "$1"),
  );
