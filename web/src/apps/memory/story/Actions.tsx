import { Eraser, type LucideIcon, Pencil, Pin, PinOff, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { back } from "../../../shell/route";
import { toast } from "../../../ui/Toast";
import { orToast } from "../ActionButton";
import { useMemory } from "../context";
import { EraseSelectionSheet } from "../erasing/EraseSelectionSheet";
import { EditSheet } from "../forms/EditSheet";
import { memoryPath } from "../paths";
import type { Thing } from "../types";

export function Actions({ thing, hasOtherValues }: { thing: Thing; hasOtherValues: boolean }) {
  const text = memoryText().story;
  const { slug, calls } = useMemory();
  const [sheet, setSheet] = useState<"edit" | "erase">();
  const close = () => setSheet(undefined);
  const selection = { things: [thing.id] };
  const isOpen = !thing.trashed && (thing.status === "active" || thing.status === "candidate");
  const canPin = isOpen && thing.kind === "fact" && thing.status === "active";

  async function trash(): Promise<void> {
    await calls.trash(selection);
    const undo = () => orToast(() => calls.restore(selection));
    toast(text.trashed, { label: memoryText().changes.undo, run: undo });
    back(memoryPath(slug));
  }
  return (
    <div class="story-actions">
      {canPin && (thing.tense === "present" || thing.pinned) && (
        <Action
          icon={thing.pinned ? PinOff : Pin}
          label={thing.pinned ? text.unpin : text.pin}
          onClick={() => orToast(() => calls.edit(thing, { pinned: !thing.pinned }))}
        />
      )}
      {isOpen && <Action icon={Pencil} label={text.edit} onClick={() => setSheet("edit")} />}
      {!thing.trashed && <Action icon={Trash2} label={text.trash} onClick={() => orToast(trash)} />}
      <Action icon={Eraser} label={text.erase} onClick={() => setSheet("erase")} />
      {sheet === "edit" && <EditSheet thing={thing} onClose={close} />}
      {sheet === "erase" && (
        <EraseSelectionSheet
          title={text.eraseTitle}
          selection={selection}
          offersHistory={hasOtherValues}
          sources={thing.sources}
          onErased={() => back(memoryPath(slug))}
          onClose={close}
        />
      )}
    </div>
  );
}

function Action(props: { icon: LucideIcon; label: string; onClick: () => void }) {
  return (
    <button type="button" onClick={props.onClick}>
      <props.icon size={20} />
      {props.label}
    </button>
  );
}
