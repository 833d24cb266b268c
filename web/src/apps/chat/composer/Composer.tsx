import { ArrowUp } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../../../i18n";
import { formatNumber } from "../../../i18n/format";
import type { Chat } from "../chat";
import "./composer.css";

const MAX_CHARACTERS = 32_000;
// Older Safari ends the composition before its Enter arrives; only this code gives it away.
const IME_KEY_CODE = 229;
// Enough text to fill the box to its greatest height.
const MIRRORED = 1000;

export function Composer({ chat, onSend }: { chat: Chat; onSend: (text: string) => void }) {
  const text = t().chat;
  const input = useRef<HTMLTextAreaElement>(null);
  const typed = chat.typed.value;
  // Counted in code points, as the server does.
  const length = [...typed.trim()].length;
  const tooLong = length > MAX_CHARACTERS;

  useEffect(() => {
    // On a phone this would throw the keyboard over the chat.
    if (matchMedia("(pointer: fine)").matches) input.current?.focus();
  }, []);

  function send(event: Event): void {
    event.preventDefault();
    const message = chat.typed.value.trim();
    if (!message || [...message].length > MAX_CHARACTERS) return;
    onSend(message);
    chat.typed.value = "";
    if (input.current) input.current.value = "";
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
    if (event.key === "Enter" && !event.shiftKey) send(event);
  }

  return (
    <form class="composer" onSubmit={send}>
      {tooLong && (
        <p class="too-long" role="alert">
          {text.tooLong(formatNumber(length), formatNumber(MAX_CHARACTERS))}
        </p>
      )}
      <div class="composer-box" data-mirror={typed.slice(0, MIRRORED)}>
        <textarea
          ref={input}
          rows={1}
          dir="auto"
          enterkeyhint="send"
          aria-label={text.message}
          aria-invalid={tooLong}
          placeholder={text.placeholder}
          value={typed}
          onKeyDown={onKeyDown}
          onInput={(event) => {
            chat.typed.value = event.currentTarget.value;
            chat.replies.userIsTyping();
          }}
        />
      </div>
      <button
        type="submit"
        class="send"
        aria-label={text.send}
        disabled={length === 0 || tooLong}
        // Keeps the focus in the box, and so the keyboard open.
        onMouseDown={(event) => event.preventDefault()}
      >
        <ArrowUp size={22} strokeWidth={2.5} />
      </button>
    </form>
  );
}
