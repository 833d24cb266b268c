import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { thingText } from "../../../i18n/things";
import { DateField } from "../../../ui/DateField";
import { Segments } from "../../../ui/Form";
import { toast } from "../../../ui/Toast";
import { useMemory } from "../context";
import { endOf, momentOf, today } from "../dates";
import { FormSheet } from "../forms/FormSheet";
import type { Selection } from "../types";
import { EraseSelectionSheet } from "./EraseSelectionSheet";

const WAYS = ["trash", "restore", "erase"] as const;

/** Trashes, restores or erases the messages of whole days. */
export function RangeSheet({ onClose }: { onClose: () => void }) {
  const text = memoryText().range;
  const { calls } = useMemory();
  const first = useSignal(today());
  const last = useSignal(today());
  const [way, setWay] = useState<(typeof WAYS)[number]>("trash");
  const [erasing, setErasing] = useState<Selection>();
  if (erasing) {
    return <EraseSelectionSheet title={text.eraseTitle} selection={erasing} onClose={onClose} />;
  }

  async function act(): Promise<void> {
    const range = { since: momentOf(first.value), until: endOf(last.value) };
    if (way === "erase") return setErasing(range);
    const { messages, things } = await calls[way](range);
    toast(messages + things > 0 ? text.done[way](thingText().counts(messages, things)) : text.none);
    onClose();
  }
  return (
    <FormSheet title={text.title} label={text.go[way]} save={act} staysOpen onClose={onClose}>
      <p class="hint">{text.about}</p>
      <div class="field-pair">
        <DateField label={text.first} value={first} required />
        <DateField label={text.last} value={last} min={first.value} required />
      </div>
      <Segments
        label={text.what}
        value={way}
        options={WAYS.map((one) => [one, text.ways[one]])}
        onChange={setWay}
      />
    </FormSheet>
  );
}
