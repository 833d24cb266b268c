import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { Problem } from "../../../api/problem";
import type { PageLine } from "../../../api/types";
import { memoryText } from "../../../i18n/memory";
import { notesText, titleOf } from "../../../i18n/notes";
import { Tick } from "../../../ui/Tick";
import { toast } from "../../../ui/Toast";
import { useMemory } from "../context";
import { EraseSheet } from "../EraseSheet";
import type { Erasing, Found } from "../types";

interface Props {
  title: string;
  selection: Erasing;
  pages?: PageLine[];
  threads?: Found["threads"][number]["thread"][];
  offersHistory?: boolean;
  /** Messages that the selection came from. They stay, unless the user says otherwise. */
  sources?: string[];
  onErased?: () => void;
  onClose: () => void;
}

const whole = (going: { title: string }[], words: (count: number) => string) =>
  going.length > 0 && (
    <p>
      {words(going.length)} <strong>{going.map(titleOf).join(" · ")}</strong>
    </p>
  );

export function EraseSelectionSheet(props: Props) {
  const text = memoryText().erasing;
  const { calls } = useMemory();
  // The list behind may refresh, but what is erased must be what was previewed.
  const [selection] = useState(props.selection);
  const [pages] = useState(props.pages ?? []);
  const [threads] = useState(props.threads ?? []);
  const [history, setHistory] = useState(false);
  const [withSources, setWithSources] = useState(false);
  const erasing = { ...selection, history, ...(withSources && { messages: props.sources }) };

  async function erase(): Promise<void> {
    await calls.erase(erasing);
    const body = { pages: pages.map(({ id }) => id) };
    if (pages.length > 0) await answer(api.POST("/api/pages/erase", { body }));
    for (const { id } of threads) {
      await answer(api.DELETE("/api/threads/{id}", { params: { path: { id } } })).catch((error) => {
        // It has gone already, with a page or a message that it saw.
        if (!(error instanceof Problem && error.status === 404)) throw error;
      });
    }
    toast(text.erased);
    props.onErased?.();
  }
  return (
    <EraseSheet
      title={props.title}
      preview={() => calls.previewErasing(erasing)}
      erase={erase}
      besides={
        pages.length + threads.length > 0 && (
          <>
            {whole(pages, notesText().elsewhere.erases)}
            {whole(threads, notesText().elsewhere.erasesThreads)}
          </>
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
