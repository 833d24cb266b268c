import { useSignal } from "@preact/signals";
import { memoryText } from "../../../i18n/memory";
import { TextArea } from "../../../ui/Form";
import type { Diary, Highlight, Thing } from "../types";
import { EditForm } from "./EditForm";
import { EditExperienceSheet } from "./ExperienceSheets";
import { EditFactSheet } from "./FactSheets";
import { EditRelationSheet } from "./RelationSheets";

export function EditSheet({ thing, onClose }: { thing: Thing; onClose: () => void }) {
  if (thing.kind === "fact") return <EditFactSheet thing={thing} onClose={onClose} />;
  if (thing.kind === "experience") return <EditExperienceSheet thing={thing} onClose={onClose} />;
  if (thing.kind === "relation") return <EditRelationSheet thing={thing} onClose={onClose} />;
  return <EditTextSheet thing={thing} onClose={onClose} />;
}

/** A diary entry and a highlight each have one text to change. */
function EditTextSheet({ thing, onClose }: { thing: Diary | Highlight; onClose: () => void }) {
  const text = memoryText().form;
  const isDiary = thing.kind === "diary";
  const words = useSignal(isDiary ? thing.text : thing.note);
  return (
    <EditForm
      thing={thing}
      values={() => (isDiary ? { text: words.value } : { note: words.value })}
      incomplete={isDiary && !words.value.trim()}
      onClose={onClose}
    >
      <TextArea label={isDiary ? text.entry : text.note} placeholder="" value={words} />
    </EditForm>
  );
}
