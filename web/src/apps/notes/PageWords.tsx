import type { PageLine } from "../../api/types";
import { notesText, titleOf } from "../../i18n/notes";
import type { Schemas } from "./calls";
import "../../ui/rows.css";

/** A page in a list outside Notes. */
export function PageWords({
  page,
  excerpt,
  tag,
}: {
  page: PageLine;
  excerpt?: string;
  tag?: string;
}) {
  return (
    <span class="row-text">
      <span class="hint">{[notesText().elsewhere.page, tag].filter(Boolean).join(" · ")}</span>
      <span class="truncate">{titleOf(page)}</span>
      {excerpt && <span class="hint">{excerpt}</span>}
    </span>
  );
}

export function ThreadWords({ thread }: { thread: Schemas["ThreadView"] }) {
  return (
    <span class="row-text">
      <span class="hint">
        {notesText().elsewhere.thread(titleOf({ title: thread.page_title }))}
      </span>
      <span class="truncate">{titleOf(thread)}</span>
      {thread.excerpt && <span class="hint">{thread.excerpt}</span>}
    </span>
  );
}
