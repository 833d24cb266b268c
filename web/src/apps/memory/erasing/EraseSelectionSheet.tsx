import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import type { PageLine } from "../../../api/types";
import { memoryText } from "../../../i18n/memory";
import { notesText, titleOf } from "../../../i18n/notes";
import { Tick } from "../../../ui/Tick";
import { toast } from "../../../ui/Toast";
import { useMemory } from "../context";
import { EraseSheet } from "../EraseSheet";
import type { Erasing } from "../types";

interface Props {
  title: string;
  selection: Erasing;
  pages?: PageLine[];
  offersHistory?: boolean;
  /** Messages that the selection came from. They stay, unless the user says otherwise. */
  sources?: string[];
  onErased?: () => void;
  onClose: () => void;
}

export function EraseSelectionSheet(props: Props) {
  const text = memoryText().erasing;
  const { calls } = useMemory();
  // The list behind may refresh, but what is erased must be what was previewed.
  const [selection] = useState(props.selection);
  const [pages] = useState(props.pages ?? []);
  const [history, setHistory] = useState(false);
  const [withSources, setWithSources] = useState(false);
  const erasing = { ...selection, history, ...(withSources && { messages: props.sources }) };

  async function erase(): Promise<void> {
    await calls.erase(erasing);
    const body = { pages: pages.map(({ id }) => id) };
    if (pages.length > 0) await answer(api.POST("/api/pages/erase", { body }));
    toast(text.erased);
    props.onErased?.();
  }
  return (
    <EraseSheet
      title={props.title}
      preview={() => calls.previewErasing(erasing)}
      erase={erase}
      besides={
        pages.length > 0 && (
          <p>
            {notesText().elsewhere.erases(pages.length)}{" "}
            <strong>{pages.map(titleOf).join(" · ")}</strong>
          </p>
        )
      }
      choice={`${history} ${withSources}`}
      onClose={props.onClose}
    >
      {props.offersHistory && (
        <Tick checked={history} onChange={setHistory}>
          {text.otherValues}
        </Tick>
      )}
      {!!props.sources?.length && (
        <Tick checked={withSources} onChange={setWithSources}>
          {text.sources(props.sources.length)}
        </Tick>
      )}
    </EraseSheet>
  );
}
