import { Eraser, Trash2, UnfoldVertical, X } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../../i18n";
import { formatNumber } from "../../../i18n/format";
import { lazyOverlay } from "../../../shell/lazy";
import { ProblemNotice } from "../../../ui/Notice";
import { useAction } from "../../../ui/useAction";
import { useBackCloses } from "../../../ui/useBackCloses";
import type { Chat } from "../chat";
import type { Selection } from "../selection";
import "./selection.css";
import { trashMessages } from "./removal";

const EraseMessages = lazyOverlay(() =>
  import("./EraseMessages").then((file) => file.EraseMessages),
);

interface Props {
  selection: Selection;
  onDone: () => void;
}

/** Stands in for the chat's own bar while messages are being selected. */
export function SelectionHeader({ selection, onDone }: Props) {
  const text = t().actions;
  const heading = useRef<HTMLHeadingElement>(null);
  useBackCloses(onDone);
  useEffect(() => {
    heading.current?.focus();
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !document.querySelector("dialog[open]")) onDone();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  return (
    <header class="bar">
      <button type="button" class="icon-button" aria-label={text.stopSelecting} onClick={onDone}>
        <X size={22} />
      </button>
      <h1 ref={heading} class="bar-title truncate" tabIndex={-1} aria-live="polite">
        {selection.ranging.value
          ? text.otherEnd
          : text.selected(formatNumber(selection.ticked.value.size))}
      </h1>
    </header>
  );
}

/** Stands in for the composer. */
export function SelectionFooter({ chat, selection, onDone }: Props & { chat: Chat }) {
  const [erasing, setErasing] = useState(false);
  useLayoutEffect(() => selection.dropGone(), [chat.loads.value]);
  const trash = useAction(async () => {
    await trashMessages(chat, selection.ids);
    onDone();
  });
  const { ids, ranging } = selection;
  const stopErasing = () => setErasing(false);
  const toggleRange = () => {
    ranging.value = !ranging.value;
  };
  return (
    <footer class="selection-bar stack tight">
      <ProblemNotice problem={selection.problem.value ?? trash.problem} />
      <fieldset disabled={ids.length === 0 || selection.busy.value || trash.busy}>
        <button type="button" aria-pressed={ranging.value} onClick={toggleRange}>
          <UnfoldVertical size={20} />
          {t().actions.range}
        </button>
        <button type="button" onClick={trash.run}>
          <Trash2 size={20} />
          {t().common.toTrash}
        </button>
        <button type="button" class="danger" onClick={() => setErasing(true)}>
          <Eraser size={20} />
          {t().common.erase}
        </button>
      </fieldset>
      {erasing && ids.length > 0 && (
        <EraseMessages
          chat={chat}
          ids={ids}
          onErased={onDone}
          onClose={stopErasing}
          onMissing={stopErasing}
        />
      )}
    </footer>
  );
}
