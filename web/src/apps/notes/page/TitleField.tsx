import { useEffect, useRef } from "preact/hooks";
import { notesText } from "../../../i18n/notes";
import { isComposing } from "../../chat/composer/keyboard";
import { TITLE_CHARACTERS } from "../calls";
import type { OpenPage } from "../saving/openPage";

export function TitleField({ page, onEnter }: { page: OpenPage; onEnter: () => void }) {
  const text = notesText().page;
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!page.title.peek() && page.text.peek().length === 0) field.current?.focus();
  }, []);
  return (
    <div class="title-field">
      <span class="page-title">{`${page.title.value} `}</span>
      <textarea
        ref={field}
        class="page-title"
        rows={1}
        aria-label={text.title}
        placeholder={text.title}
        maxLength={TITLE_CHARACTERS}
        enterkeyhint="next"
        value={page.title.value}
        onInput={(event) => page.typeTitle(event.currentTarget.value.replace(/[\r\n\0]+/g, " "))}
        onBlur={() => page.finish()}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || isComposing(event)) return;
          event.preventDefault();
          onEnter();
        }}
      />
    </div>
  );
}
