import { titleOf } from "../../../i18n/notes";
import { withoutMarks } from "../../chat/text/shield";
import type { PageLine } from "../calls";
import { useTree } from "../context";

/** A page among results or backlinks: where it is, and some of its words. */
export function PageRow(props: { page: PageLine; excerpt?: string; onClick: () => void }) {
  const place = useTree().placeOf(props.page);
  const words = props.excerpt && withoutMarks(props.excerpt).replace(/\[\[|\]\]/g, "");
  return (
    <button type="button" class="row page-row" onClick={props.onClick}>
      <span class="row-text">
        {place && <span class="hint truncate">{place}</span>}
        <strong class="truncate">{titleOf(props.page)}</strong>
        {words && <span class="hint page-excerpt">{words}</span>}
      </span>
    </button>
  );
}
