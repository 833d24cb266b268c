import { useSignal } from "@preact/signals";
import { memoryText } from "../../../i18n/memory";
import { Select, TextField } from "../../../ui/Form";
import type { Experience, Fact } from "../types";

/** The fields for how much a thing matters, and when. */
export function useWeight(thing?: Fact | Experience) {
  const text = memoryText().form;
  const importance = useSignal(String(thing?.importance ?? ""));
  const cues = useSignal(thing?.cues.join(", ") ?? "");
  const levels = text.levels.map((name, index): [string, string] => [String(index + 1), name]);
  return {
    values: () => ({
      importance: Number(importance.value) || undefined,
      cues: cues.value
        .split(/[,，、;；]/)
        .map((cue) => cue.trim())
        .filter(Boolean),
    }),
    fields: (
      <>
        <Select
          label={text.importance}
          value={importance.value}
          options={thing ? levels : [["", text.automatic], ...levels]}
          onChange={(level) => {
            importance.value = level;
          }}
        />
        <TextField label={text.cues} hint={text.cuesHint} value={cues} />
      </>
    ),
  };
}
