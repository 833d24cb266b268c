import { passagesOf } from "../text/passages";
import { FACE } from "../text/shield";

// Chrome falls silent in the middle of an utterance that takes over about fifteen seconds.
const LONGEST = { alphabetic: 180, other: 60 };
const UNSPOKEN = new RegExp(
  String.raw`\]\([^\s)]*\)|https?://[!-~]+|${FACE.source}|[*_#>|~^\x60\\[\]¯\p{Extended_Pictographic}]`,
  "gu",
);
const SENTENCE = /.+?(?:[。！？；…\n]+[”」』]?|[.!?;]["”’]?\s|$)/gsu;
const SCRIPTS: [RegExp, string][] = [
  [/[\p{sc=Hiragana}\p{sc=Katakana}]{2}/u, "ja"],
  [/\p{sc=Hangul}/u, "ko"],
  [/\p{sc=Han}/u, "zh"],
  [/\p{sc=Cyrillic}{2}/u, "ru"],
];

export interface Sentence {
  text: string;
  language: string;
}

const languageOf = (text: string) => SCRIPTS.find(([script]) => script.test(text))?.[1] ?? "en";

/** Cuts after a comma or a space where there is one. */
function pieces(text: string, most: number): string[] {
  const piece = new RegExp(`.{1,${most}}$|.{${most / 2},${most}}[\\s,，、]|.{${most}}`, "gsu");
  return text.match(piece) ?? [];
}

/** What a voice should say of a message: no code, drawings, kaomoji, addresses or marks. */
export function sentencesOf(message: string): Sentence[] {
  return passagesOf(message)
    .filter(({ kind }) => kind === "prose")
    .flatMap(({ text }) => text.replace(UNSPOKEN, " ").match(SENTENCE) ?? [])
    .flatMap((sentence) => {
      const language = languageOf(sentence);
      const most = ["en", "ru"].includes(language) ? LONGEST.alphabetic : LONGEST.other;
      return pieces(sentence.replace(/\s+/g, " "), most).map((text) => ({
        text: text.trim(),
        language,
      }));
    })
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}
