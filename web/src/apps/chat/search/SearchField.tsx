import { Search as Lens, X } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { searchText } from "../../../i18n/search";
import { Spinner } from "../../../ui/Progress";
import { hasRealKeyboard, isComposing } from "../composer/keyboard";
import type { Search } from "./search";

const SETTLE_MS = 200;
// Android's keyboards compose Latin words too, and keep pinyin out of the field.
const COMPOSES_EVERY_WORD = navigator.userAgent.includes("Android");
const MOST_CHARACTERS = 1000;

export function SearchField({ search, focus }: { search: Search; focus: boolean }) {
  const text = searchText();
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);
  useLayoutEffect(() => {
    const box = input.current;
    if (!box) return;
    box.value = search.query.peek().words;
    if (focus) box.focus();
  }, []);
  useEffect(() => () => clearTimeout(timer.current), []);

  function ask({ typing }: { typing: boolean }): void {
    clearTimeout(timer.current);
    const words = input.current?.value.trim() ?? "";
    if (words !== search.query.value.words) search.ask({ words }, { typing });
    else if (!typing && search.problem.value) search.retry();
  }

  function settle(): void {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => ask({ typing: true }), SETTLE_MS);
  }

  function onInput(event: InputEvent): void {
    // Pinyin on its way to characters is nothing to search for.
    if (event.isComposing && !COMPOSES_EVERY_WORD) clearTimeout(timer.current);
    else settle();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || isComposing(event)) return;
    ask({ typing: false });
    if (!hasRealKeyboard()) input.current?.blur();
  }

  function clear(): void {
    if (!input.current) return;
    input.current.value = "";
    input.current.focus();
    ask({ typing: false });
  }
  return (
    <search class="archive-field">
      {search.busy.value ? <Spinner /> : <Lens size={18} />}
      <input
        ref={input}
        type="search"
        dir="auto"
        enterkeyhint="search"
        autocomplete="off"
        autocapitalize="off"
        aria-label={text.field}
        placeholder={text.field}
        maxLength={MOST_CHARACTERS}
        onInput={onInput}
        onCompositionEnd={settle}
        onKeyDown={onKeyDown}
      />
      <button type="button" class="icon-button" aria-label={text.clear} onClick={clear}>
        <X size={18} />
      </button>
    </search>
  );
}
