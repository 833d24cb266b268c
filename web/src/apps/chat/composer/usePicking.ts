import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../../../i18n";
import type { Draft } from "./drafts";
import { findFault, MOST_AT_ONCE, preview } from "./picking";

const NAMED_FAULTS = 3;

/** Takes pictures into the draft: those handed to `add`, and any pasted or dropped on the page. */
export function usePicking(draft: Draft) {
  const faults = useSignal<string[]>([]);
  const dragging = useSignal(false);

  async function add(files: File[]): Promise<void> {
    const text = t().composer;
    const found = new Set<string>();
    for (const file of files) {
      const fault = await findFault(file);
      if (fault) found.add(text[fault](file.name));
      else if (draft.pictures.value.length >= MOST_AT_ONCE) found.add(text.tooMany(MOST_AT_ONCE));
      else draft.pictures.add(await preview(file));
    }
    const unnamed = found.size - NAMED_FAULTS;
    const more = unnamed > 0 ? [text.moreLeftOut(unnamed)] : [];
    faults.value = [...[...found].slice(0, NAMED_FAULTS), ...more];
  }

  function dismiss(): void {
    if (faults.peek().length > 0) faults.value = [];
  }

  useEffect(() => {
    const left = new AbortController();
    const options = { signal: left.signal };
    const isOurs = (data: DataTransfer | null): data is DataTransfer =>
      !!data?.types.includes("Files") && !document.querySelector("dialog[open]");
    function take(event: Event, data: DataTransfer | null): void {
      dragging.value = false;
      if (!isOurs(data)) return;
      event.preventDefault();
      void add([...data.files]);
    }
    function onPaste(event: ClipboardEvent): void {
      const data = event.clipboardData;
      // Office programs add a picture of the text that was copied.
      const isText = data?.types.includes("text/html") && data.getData("text/plain");
      if (!isText || /^https?:\S+$/.test(isText)) take(event, data);
    }
    function onDragOver(event: DragEvent): void {
      dragging.value = isOurs(event.dataTransfer);
      if (dragging.value) event.preventDefault();
    }
    function onDragLeave(event: DragEvent): void {
      if (!event.relatedTarget) dragging.value = false;
    }
    document.addEventListener("paste", onPaste, options);
    document.addEventListener("dragover", onDragOver, options);
    document.addEventListener("dragleave", onDragLeave, options);
    document.addEventListener("drop", (event) => take(event, event.dataTransfer), options);
    return () => left.abort();
  }, [draft]);

  return { add, dismiss, faults: faults.value, dragging: dragging.value };
}
