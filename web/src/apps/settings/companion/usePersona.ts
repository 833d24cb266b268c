import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../../../api/problem";
import type { Companion } from "../../../api/types";
import { t } from "../../../i18n";
import { formatNumber } from "../../../i18n/format";
import { settingsText } from "../../../i18n/settingsApp";
import { account, folderOf } from "../../../shell/account";
import { read, remove, write } from "../../../shell/device";
import { go, route } from "../../../shell/route";
import { toast } from "../../../ui/Toast";
import { unsavedKey } from "./unsaved";

const FIELDS = ["name", "persona", "about_me", "user_name", "manner"] as const;

type Persona = Pick<Companion, (typeof FIELDS)[number]>;

const BLANK: Persona = { name: "", persona: "", about_me: "", user_name: "", manner: "texting" };

const signalsOf = (persona: Persona) => ({
  name: signal(persona.name),
  persona: signal(persona.persona),
  about_me: signal(persona.about_me),
  user_name: signal(persona.user_name),
  manner: signal(persona.manner),
});

export type PersonaFields = ReturnType<typeof signalsOf>;

/**
 * The form of a companion, or of a new one. The device keeps its edits until they are saved or
 * discarded, and a field that is not edited follows what other devices save.
 */
export function usePersona(companion?: Companion) {
  const saved = companion ?? BLANK;
  const key = unsavedKey(folderOf(account.value?.name ?? ""), companion);
  const [fields] = useState(() => signalsOf({ ...saved, ...read<Partial<Persona>>(key) }));
  const before = useRef(saved);
  const [here] = useState(route.peek());

  /** Sets each field to what `next` has, unless it has been edited since it was `old`. */
  function follow(old: Persona, next: Persona): void {
    for (const name of FIELDS) {
      if (fields[name].peek() === old[name]) fields[name].value = next[name];
    }
  }
  useLayoutEffect(() => {
    follow(before.current, saved);
    before.current = saved;
  }, [saved]);

  const entries = FIELDS.map((name) => [name, fields[name].value] as const);
  const values = Object.fromEntries(entries) as Persona;
  const edits: Partial<Persona> = Object.fromEntries(
    entries.filter(([name, value]) => value !== saved[name]),
  );
  const edited = Object.keys(edits).length > 0;
  useLayoutEffect(() => (edited ? write(key, edits) : remove(key)), [JSON.stringify(edits)]);

  useEffect(() => {
    return () => {
      const text = settingsText();
      if (read(key)) toast(text.keptUnsaved, { label: text.backToIt, run: () => go(here) });
    };
  }, []);

  function check(): void {
    const text = settingsText();
    // A `maxlength` would cut a pasted text without a word.
    for (const [label, words, most] of [
      [text.persona, values.persona, 100_000],
      [text.aboutMe, values.about_me, 4000],
    ] as const) {
      if ([...words].length > most)
        throw new Problem("too_much", text.tooLong(label, formatNumber(most)));
    }
  }
  /** Takes `next` in place of what was sent or given up; typing since then stays. */
  function settle(next = saved): void {
    remove(key);
    follow(values, next);
  }
  function discard(): void {
    function undo(): void {
      write(key, edits);
      follow(saved, values);
      if (route.peek() !== here) go(here);
    }
    settle();
    toast(settingsText().discarded, { label: t().common.undo, run: undo });
  }
  return { fields, values, edits, edited, check, settle, discard };
}
