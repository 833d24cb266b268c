import { effect, signal } from "@preact/signals";
import { actions } from "./actions";
import { chat } from "./chat";
import { common, problems } from "./common";
import { companions } from "./companions";
import { composer } from "./composer";
import { looks } from "./looks";
import { model } from "./model";
import { settings } from "./settings";
import { shell } from "./shell";
import { welcome } from "./welcome";

export type Language = "en" | "zh";

export const language = signal<Language>(navigator.language.startsWith("zh") ? "zh" : "en");

// In each of these files the Chinese has the type of the English, so neither can lack a string.
const stringsIn = (code: Language) => ({
  common: common[code],
  shell: shell[code],
  welcome: welcome[code],
  chat: chat[code],
  actions: actions[code],
  companions: companions[code],
  composer: composer[code],
  looks: looks[code],
  settings: settings[code],
  model: model[code],
});
const STRINGS = { en: stringsIn("en"), zh: stringsIn("zh") };

/** The strings of the current language. A component that calls this follows a change. */
export const t = () => STRINGS[language.value];

/** Our own sentence for a code that we know, else the server's. */
export function explain({ code, detail }: { code: string; detail: string }): string {
  const known: Record<string, string | undefined> = problems[language.value];
  return known[code] ?? (detail || problems[language.value].unexpected);
}

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
});
