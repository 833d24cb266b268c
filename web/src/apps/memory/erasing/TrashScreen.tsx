import { CalendarRange, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { Button } from "../../../ui/Button";
import { State } from "../../../ui/State";
import { toast } from "../../../ui/Toast";
import { ActionButton } from "../ActionButton";
import { useMemory } from "../context";
import { daysUntil } from "../dates";
import { EraseSheet } from "../EraseSheet";
import { MemoryScreen } from "../MemoryScreen";
import { Paged } from "../Paged";
import { MessageWords, ThingWords } from "../ThingWords";
import type { Trashed } from "../types";
import { EraseSelectionSheet } from "./EraseSelectionSheet";
import { RangeSheet } from "./RangeSheet";
import "./erasing.css";

export function TrashScreen() {
  const text = memoryText().trash;
  const { companion, calls } = useMemory();
  const [sheet, setSheet] = useState<"range" | "empty">();
  const close = () => setSheet(undefined);
  const range = (
    <Button small onClick={() => setSheet("range")}>
      <CalendarRange size={16} />
      {text.range}
    </Button>
  );
  const about = text.about(companion.name);
  const empty = (
    <State picture={<Trash2 size={32} />} title={text.none} text={about}>
      {range}
    </State>
  );
  return (
    <MemoryScreen title={text.title}>
      <Paged load={calls.trashed} empty={empty}>
        {(items) => (
          <>
            <p class="memory-lead">{about}</p>
            <div class="toolbar">
              {range}
              <Button small onClick={() => setSheet("empty")}>
                {text.empty}
              </Button>
            </div>
            <ul class="rows entries">
              {items.map((item) => (
                <TrashedLine key={item.thing?.id ?? `message ${item.message?.id}`} item={item} />
              ))}
            </ul>
          </>
        )}
      </Paged>
      {sheet === "range" && <RangeSheet onClose={close} />}
      {sheet === "empty" && (
        <EraseSheet
          title={text.empty}
          preview={calls.previewEmptying}
          erase={calls.emptyTrash}
          onClose={close}
        />
      )}
    </MemoryScreen>
  );
}

function TrashedLine({ item: { thing, message, erased_at } }: { item: Trashed }) {
  const { trash: text, story } = memoryText();
  const { calls } = useMemory();
  const [erasing, setErasing] = useState(false);
  const selection = { things: thing ? [thing.id] : [], messages: message ? [message.id] : [] };
  async function restore(): Promise<void> {
    await calls.restore(selection);
    toast(text.restored);
  }
  return (
    <li class="entry">
      {thing && <ThingWords thing={thing} untagged />}
      {message && <MessageWords message={message} />}
      <div class="buttons trashed-foot">
        <span class="hint">{text.daysLeft(daysUntil(erased_at))}</span>
        <ActionButton action={restore}>{text.restore}</ActionButton>
        <Button small onClick={() => setErasing(true)}>
          {story.erase}
        </Button>
      </div>
      {erasing && (
        <EraseSelectionSheet
          title={story.eraseTitle}
          selection={selection}
          onClose={() => setErasing(false)}
        />
      )}
    </li>
  );
}
