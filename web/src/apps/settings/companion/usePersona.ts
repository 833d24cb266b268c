import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Companion } from "../../../api/types";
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
  const key = unsavedKey(folderOf(account.value?.name ?? ""), companion?.slug);
  const [fields] = useState(() => signalsOf({ ...saved, ...read<Partial<Persona>>(key) }));
  const before = useRef(saved);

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
  useLayoutEffect(
    () => (edited ? write(key, edits) : remove(key)),
    Object.values(values).concat(String(edited)),
  );

  useEffect(() => {
    const here = route.peek();
    return () => {
      const text = settingsText();
      if (read(key)) toast(text.keptUnsaved, { label: text.backToIt, run: () => go(here) });
    };
  }, []);

  /** Takes `next` in place of what was sent or given up; typing since then stays. */
  function settle(next: Persona): void {
    remove(key);
    follow(values, next);
  }
  return { fields, values, edits, edited, settle, discard: () => settle(saved) };
}
