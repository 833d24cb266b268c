import { signal } from "@preact/signals";
import type { Message } from "../../../api/types";
import { t } from "../../../i18n";
import { toast } from "../../../ui/Toast";
import { spoken, stopSpeaking } from "./StopReading";
import { sentencesOf } from "./sentences";

const synthesis = "speechSynthesis" in window ? speechSynthesis : undefined;

// Browsers list their voices only some time after they are first asked.
const voices = signal(synthesis?.getVoices() ?? []);
synthesis?.addEventListener?.("voiceschanged", () => {
  voices.value = synthesis.getVoices();
});

const tagOf = (voice: SpeechSynthesisVoice) => voice.lang.replace("_", "-");

/** A voice on the device comes first, as any other is sent the text. Then the user's own region. */
function voiceFor(language: string): SpeechSynthesisVoice | undefined {
  const liked = [...navigator.languages, "zh-CN"];
  const merit = (voice: SpeechSynthesisVoice) =>
    4 * Number(voice.localService) +
    2 * Number(liked.includes(tagOf(voice))) +
    Number(voice.default);
  return voices.value
    .filter((voice) => tagOf(voice).split("-")[0] === language)
    .sort((a, b) => merit(b) - merit(a))[0];
}

function utterable({ kind, text }: Message) {
  if (kind === "sticker" || voices.value.length === 0) return [];
  return sentencesOf(text).flatMap(({ text, language }) => {
    const voice = voiceFor(language);
    return voice ? { text, voice } : [];
  });
}

export const canSpeak = (message: Message) => utterable(message).length > 0;

/** Held here because Chrome otherwise collects it, and never says that it has ended. */
let current: SpeechSynthesisUtterance | undefined;

export function speak(message: Message): void {
  stopSpeaking();
  const rest = utterable(message);
  spoken.value = message;
  function next(): void {
    const sentence = rest.shift();
    if (!sentence) {
      stopSpeaking();
      return;
    }
    const utterance = new SpeechSynthesisUtterance(sentence.text);
    const goesOn = () => current === utterance && spoken.peek();
    utterance.voice = sentence.voice;
    utterance.lang = tagOf(sentence.voice);
    utterance.onend = () => goesOn() && next();
    utterance.onerror = ({ error }) => {
      if (!goesOn()) return;
      stopSpeaking();
      if (error !== "interrupted" && error !== "canceled") toast(t().actions.notRead);
    };
    current = utterance;
    speechSynthesis.speak(utterance);
  }
  next();
}
