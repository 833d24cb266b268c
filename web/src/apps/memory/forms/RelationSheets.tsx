import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { Select, TextField } from "../../../ui/Form";
import { SearchBox } from "../../../ui/SearchBox";
import { Sheet } from "../../../ui/Sheet";
import { useMemory } from "../context";
import { Loaded } from "../Loaded";
import { ThingWords, typeName } from "../ThingWords";
import type { Relation, Thing } from "../types";
import { useLive } from "../useLive";
import { EditForm } from "./EditForm";
import { FormSheet } from "./FormSheet";

/** First the other end is found, then the relation is named. */
export function AddRelationSheet({ from, onClose }: { from: Thing; onClose: () => void }) {
  const text = memoryText().relations;
  const { calls } = useMemory();
  const [q, setQ] = useState("");
  const [to, setTo] = useState<Thing>();
  const { values, fields } = useRelationFields();
  if (!to) {
    return (
      <Sheet title={text.add} onClose={onClose}>
        <div class="stack end-picker">
          <SearchBox label={text.findEnd} onSearch={setQ} />
          {q && <Ends q={q} from={from} onChoose={setTo} />}
        </div>
      </Sheet>
    );
  }
  const save = () => calls.addRelation({ from: from.id, to: to.id, ...values() });
  return (
    <FormSheet title={text.add} save={save} onClose={onClose}>
      <div class="rows">
        {[from, to].map((end) => (
          <div key={end.id} class="row">
            <ThingWords thing={end} />
          </div>
        ))}
      </div>
      {fields}
    </FormSheet>
  );
}

function Ends({ q, from, onChoose }: { q: string; from: Thing; onChoose: (to: Thing) => void }) {
  const { calls } = useMemory();
  const found = useLive(async () => {
    const { items } = await calls.search(q);
    return items.filter((thing) => thing.id !== from.id && thing.kind !== "relation");
  }, q);
  return (
    <Loaded live={found}>
      {(things) => (
        <>
          {things.length === 0 && <p class="memory-none">{memoryText().search.noThings}</p>}
          <div class="rows">
            {things.map((thing) => (
              <button key={thing.id} type="button" class="row" onClick={() => onChoose(thing)}>
                <ThingWords thing={thing} />
              </button>
            ))}
          </div>
        </>
      )}
    </Loaded>
  );
}

export function EditRelationSheet(props: { thing: Relation; onClose: () => void }) {
  const { values, fields } = useRelationFields(props.thing);
  return (
    <EditForm {...props} values={values}>
      {fields}
    </EditForm>
  );
}

function useRelationFields(relation?: Relation) {
  const text = memoryText().form;
  const type = useSignal(typeName(relation?.type ?? ""));
  const reason = useSignal(relation?.reason ?? "");
  const confidence = useSignal(relation?.confidence ?? 1);
  const steps = [...new Set([1, 0.75, 0.5, 0.25, relation?.confidence ?? 1])].sort((a, b) => b - a);
  return {
    values: () => ({ type: type.value, reason: reason.value, confidence: confidence.value }),
    fields: (
      <>
        <TextField
          label={text.type}
          placeholder={text.typeExample}
          value={type}
          maxLength={100}
          required
        />
        <TextField label={text.reason} value={reason} maxLength={2000} />
        <Select
          label={text.confidence}
          value={String(confidence.value)}
          options={steps.map((step) => [String(step), `${Math.round(step * 100)}%`])}
          onChange={(step) => {
            confidence.value = Number(step);
          }}
        />
      </>
    ),
  };
}
