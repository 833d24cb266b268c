import { useSignal } from "@preact/signals";
import { memoryText } from "../../../i18n/memory";
import { DateField } from "../../../ui/DateField";
import { More, Segments, TextField } from "../../../ui/Form";
import { toast } from "../../../ui/Toast";
import { useMemory } from "../context";
import { dayOf, endOf, momentOf } from "../dates";
import { useNames } from "../names";
import type { Fact } from "../types";
import { EditForm } from "./EditForm";
import { FormSheet } from "./FormSheet";
import { useWeight } from "./weight";

export function AddFactSheet({ subject, onClose }: { subject: string; onClose: () => void }) {
  const text = memoryText();
  const { calls } = useMemory();
  const { values, fields } = useFactFields(subject);
  async function save(): Promise<void> {
    const { decision, fact } = await calls.addFact(values());
    // A fact of another time does not appear in the list, so say where it went.
    const isElsewhen = fact.tense !== "present" && (decision === "add" || decision === "update");
    toast(isElsewhen ? text.form.elsewhen : text.form.decided[decision]);
  }
  return (
    <FormSheet title={text.facts.add} save={save} onClose={onClose}>
      {fields}
    </FormSheet>
  );
}

export function EditFactSheet({ thing, onClose }: { thing: Fact; onClose: () => void }) {
  const { values, fields } = useFactFields(thing.subject, thing);
  return (
    <EditForm thing={thing} values={values} onClose={onClose}>
      <p class="hint">{memoryText().form.editHint}</p>
      {fields}
    </EditForm>
  );
}

function useFactFields(subject: string, fact?: Fact) {
  const text = memoryText().form;
  const nameOf = useNames();
  const isNamed = subject !== "user" && subject !== "companion";
  const who = useSignal(isNamed ? "other" : subject);
  const name = useSignal(isNamed ? subject : "");
  const attribute = useSignal(fact?.label ?? "");
  const value = useSignal(fact?.value ?? "");
  const since = useSignal(dayOf(fact?.valid_at));
  const until = useSignal(dayOf(fact?.invalid_at));
  const weight = useWeight(fact);

  // What was true for one day only must end after it began.
  const ending = (day: string) => (day === since.value ? endOf(day) : momentOf(day));
  const values = () => ({
    subject: who.value === "other" ? name.value : who.value,
    attribute: attribute.value,
    value: value.value,
    valid_at: since.value ? momentOf(since.value) : null,
    invalid_at: until.value ? ending(until.value) : null,
    ...weight.values(),
  });
  const fields = (
    <>
      <Segments
        label={text.subject}
        value={who.value}
        options={[
          ["user", nameOf("user")],
          ["companion", nameOf("companion")],
          ["other", text.other],
        ]}
        onChange={(next) => {
          who.value = next;
        }}
      />
      {who.value === "other" && (
        <TextField label={text.name} value={name} maxLength={100} required />
      )}
      <TextField
        label={text.attribute}
        placeholder={text.attributeExample}
        value={attribute}
        maxLength={100}
        required
      />
      <TextField
        label={text.value}
        placeholder={text.valueExample}
        value={value}
        maxLength={2000}
        required
      />
      <More label={text.moreOfFact}>
        <div class="field-pair">
          <DateField label={text.since} value={since} />
          <DateField label={text.until} value={until} min={since.value} />
        </div>
        {weight.fields}
      </More>
    </>
  );
  return { values, fields };
}
