import { batch } from "@preact/signals";
import { ArrowUp, Camera, ImagePlus, Keyboard, Smile } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Companion, Sticker } from "../../../api/types";
import { t } from "../../../i18n";
import { formatNumber } from "../../../i18n/format";
import { lazyOverlay } from "../../../shell/lazy";
import type { Chat } from "../chat";
import { hasRealKeyboard, isComposing } from "./keyboard";
import { PictureButton } from "./PictureButton";
import { QuoteBar } from "./QuoteBar";
import { loadBlobs } from "./storage";
import { Tray } from "./Tray";
import { usePicking } from "./usePicking";
import "./composer.css";

const MAX_CHARACTERS = 32_000;
// Enough text to fill the box to its greatest height.
const MIRRORED = 1000;

const Drawer = lazyOverlay(() => import("./Drawer").then((file) => file.Drawer));

// Counted in code points, as the server does.
const lengthOf = (text: string) => [...text.trim()].length;
// Keeps the focus in the box, and so the keyboard open.
const keepFocus = (event: Event) => event.preventDefault();

interface Props {
  chat: Chat;
  companion: Companion;
  onSent: () => void;
}

export function Composer({ chat, companion, onSent }: Props) {
  const text = t().composer;
  const { outbox } = chat;
  const { draft } = outbox;
  const input = useRef<HTMLTextAreaElement>(null);
  const [drawerIsOpen, showDrawer] = useState(false);
  const picking = usePicking(draft);
  const typed = draft.text.value;
  const hasPictures = draft.pictures.value.length > 0;
  const length = lengthOf(typed);
  const tooLong = length > MAX_CHARACTERS;

  useEffect(() => {
    // On a phone this would throw the keyboard over the chat.
    if (hasRealKeyboard()) input.current?.focus();
    // Now, since it is needed most when there is no network to fetch it over.
    void loadBlobs();
  }, []);
  useEffect(() => {
    if (!draft.wantsFocus.value) return;
    draft.wantsFocus.value = false;
    input.current?.focus();
  }, [draft.wantsFocus.value]);

  function send(event: Event): void {
    event.preventDefault();
    const words = draft.text.value.trim();
    const [quote, pictures] = [draft.quote.value, draft.pictures.value];
    if (!(words || pictures.length > 0) || lengthOf(words) > MAX_CHARACTERS) return;
    batch(() => {
      // First, so that a storage that is nearly full has room for the message.
      draft.clear();
      picking.dismiss();
      if (pictures.length === 0) outbox.add({ text: words, quote });
      for (const [index, { file, width, height }] of pictures.entries()) {
        const said = index === pictures.length - 1 ? { text: words, quote } : { text: "" };
        outbox.add({ ...said, picture: { width, height } }, file);
      }
    });
    if (input.current) input.current.value = "";
    onSent();
  }

  function sendSticker({ id, name, width, height }: Sticker): void {
    outbox.add({ text: name, sticker: { id, width, height }, quote: draft.quote.value });
    draft.setQuote();
    onSent();
  }

  function insert(kaomoji: string): void {
    const box = input.current;
    if (!box) return;
    box.setRangeText(kaomoji, box.selectionStart, box.selectionEnd, "end");
    draft.setText(box.value);
    if (hasRealKeyboard()) box.focus();
  }

  function toggleDrawer(): void {
    showDrawer(!drawerIsOpen);
    if (drawerIsOpen || hasRealKeyboard()) input.current?.focus();
    else input.current?.blur();
  }

  function onEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || isComposing(event)) return;
    if (drawerIsOpen) toggleDrawer();
    else if (draft.quote.value) draft.setQuote();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const faults = [
    ...picking.faults,
    ...(tooLong ? [text.tooLong(formatNumber(length), formatNumber(MAX_CHARACTERS))] : []),
    ...(outbox.atRisk.value ? [text.notKept] : []),
  ];
  return (
    <form class="composer" onSubmit={send} onKeyDown={onEscape}>
      {faults.length > 0 && (
        <div class="composer-faults" role="alert">
          {faults.map((fault) => (
            <p key={fault}>{fault}</p>
          ))}
        </div>
      )}
      <QuoteBar draft={draft} name={companion.name} />
      {hasPictures && <Tray draft={draft} />}
      <div class="composer-row">
        {!hasRealKeyboard() && !typed && (
          <PictureButton class="icon-button" label={text.camera} camera onPick={picking.add}>
            <Camera size={24} />
          </PictureButton>
        )}
        <PictureButton class="icon-button" label={text.addPictures} onPick={picking.add}>
          <ImagePlus size={24} />
        </PictureButton>
        <div class="composer-field">
          <div class="composer-box" data-mirror={typed.slice(0, MIRRORED)}>
            <textarea
              ref={input}
              rows={1}
              dir="auto"
              enterkeyhint="send"
              aria-label={text.message}
              aria-invalid={tooLong}
              placeholder={hasPictures ? text.caption : text.placeholder}
              value={typed}
              onFocus={() => hasRealKeyboard() || showDrawer(false)}
              onKeyDown={(event) => {
                if (event.key === "Enter" && !event.shiftKey && !isComposing(event)) send(event);
              }}
              onInput={(event) => {
                draft.setText(event.currentTarget.value);
                picking.dismiss();
                chat.replies.userIsTyping();
              }}
            />
          </div>
          <button
            type="button"
            class="icon-button"
            aria-label={text.drawer}
            aria-expanded={drawerIsOpen}
            onMouseDown={keepFocus}
            onClick={toggleDrawer}
          >
            {drawerIsOpen ? <Keyboard size={22} /> : <Smile size={22} />}
          </button>
        </div>
        <button
          type="submit"
          class="send"
          aria-label={text.send}
          disabled={(length === 0 && !hasPictures) || tooLong}
          onMouseDown={keepFocus}
        >
          <ArrowUp size={22} strokeWidth={2.5} />
        </button>
      </div>
      {drawerIsOpen && (
        <div class="composer-drawer">
          <Drawer
            onMissing={() => showDrawer(false)}
            onSticker={sendSticker}
            onKaomoji={insert}
            onBack={() => showDrawer(false)}
          />
        </div>
      )}
      {picking.dragging && <p class="drop-here">{text.dropHere}</p>}
    </form>
  );
}
