import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { useMemory } from "../context";
import type { Thing, ThingChange } from "../types";
import { FormSheet } from "./FormSheet";

interface Props {
  thing: Thing;
  /** All that the fields hold now. */
  values: () => ThingChange;
  incomplete?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** Sends only what the user changed: a field holds a day, and would round an untouched time. */
export function EditForm({ thing, values, ...rest }: Props) {
  const text = memoryText().form;
  const { calls } = useMemory();
  const [before] = useState<Record<string, unknown>>(values);
  const waits = thing.status === "candidate";

  async function save(): Promise<void> {
    const changed = Object.entries(values()).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
    );
    if (changed.length > 0) await calls.edit(thing, Object.fromEntries(changed));
    else if (waits) await calls.review({ accept: [thing.id] });
  }
  const label = waits ? text.saveAndAccept : undefined;
  return <FormSheet title={text.edit[thing.kind]} label={label} save={save} {...rest} />;
}
