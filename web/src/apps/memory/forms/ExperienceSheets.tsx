import { useSignal } from "@preact/signals";
import { memoryText } from "../../../i18n/memory";
import { More, TextArea } from "../../../ui/Form";
import { toast } from "../../../ui/Toast";
import { useMemory } from "../context";
import type { Experience } from "../types";
import { EditForm } from "./EditForm";
import { FormSheet } from "./FormSheet";
import { useWeight } from "./weight";
import { useWhen } from "./when";

export function AddExperienceSheet({ onClose }: { onClose: () => void }) {
  const text = memoryText();
  const { calls } = useMemory();
  const { values, fields, incomplete } = useExperienceFields();
  async function save(): Promise<void> {
    await calls.addExperience(values());
    toast(text.form.decided.add);
  }
  return (
    <FormSheet title={text.timeline.add} save={save} incomplete={incomplete} onClose={onClose}>
      {fields}
    </FormSheet>
  );
}

export function EditExperienceSheet(props: { thing: Experience; onClose: () => void }) {
  const { fields, ...rest } = useExperienceFields(props.thing);
  return (
    <EditForm {...props} {...rest}>
      {fields}
    </EditForm>
  );
}

function useExperienceFields(experience?: Experience) {
  const text = memoryText().form;
  const story = useSignal(experience?.text ?? "");
  const when = useWhen(experience);
  const weight = useWeight(experience);
  return {
    values: () => ({ text: story.value, ...when.values(), ...weight.values() }),
    incomplete: !story.value.trim(),
    fields: (
      <>
        <TextArea label={text.happened} placeholder={text.happenedExample} value={story} />
        {when.fields}
        <More label={text.moreOfExperience}>{weight.fields}</More>
      </>
    ),
  };
}
