import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { useBackCloses } from "./useBackCloses";
import "./sheet.css";

/** A modal panel from the bottom. `<dialog>` gives it the focus trap and Escape. */
export function Sheet(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const removed = useRef(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Left on Close, the focus would ring it after a long press, and name it before the title.
    if (element?.querySelector("header :focus")) element.querySelector("h2")?.focus();
    return () => {
      // Only closing it gives the focus back.
      removed.current = true;
      element?.close();
    };
  }, []);
  const close = () => dialog.current?.close();
  useBackCloses(close);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a dialog closes on Escape by itself
    <dialog
      ref={dialog}
      class="frame sheet"
      aria-label={props.title}
      onClose={() => removed.current || props.onClose()}
      onClick={(event) => event.target === dialog.current && close()}
    >
      <div class="sheet-panel stack">
        <header>
          <h2 tabIndex={-1}>{props.title}</h2>
          <button type="button" class="icon-button" aria-label={t().common.close} onClick={close}>
            <X size={20} />
          </button>
        </header>
        {props.children}
      </div>
    </dialog>
  );
}
