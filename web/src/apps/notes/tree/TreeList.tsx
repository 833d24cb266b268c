import { ChevronRight, Ellipsis, FileText, Folder } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { notesText, titleOf } from "../../../i18n/notes";
import { classes } from "../../../ui/classes";
import { onLongPress } from "../../../ui/longPress";
import type { PageLine } from "../calls";
import type { TreeRow } from "./tree";
import "./tree.css";

const ROW_PX = 48;
const SPARE_ROWS = 12;
const DEEPEST_INDENT = 6;
const DRAGGED = "application/x-dianji-page";

interface Props {
  rows: TreeRow[];
  unfolded: Set<string>;
  onUnfold: (ids: Set<string>) => void;
  onPick: (page: PageLine) => void;
  current?: string;
  onMenu?: (page: PageLine) => void;
  onDrop?: (id: string, into: PageLine) => void;
}

export function toggled(ids: Set<string>, id: string): Set<string> {
  const next = new Set(ids);
  if (!next.delete(id)) next.add(id);
  return next;
}

/** Only the rows in view are drawn. */
export function TreeList(props: Props) {
  const { rows, current } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const first = Math.max(Math.min(top, rows.length - 1) - SPARE_ROWS, 0);
  const count = Math.ceil(Math.max(innerHeight, screen.height) / ROW_PX) + 2 * SPARE_ROWS;
  const at = rows.findIndex(({ page }) => page.id === current);
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || at < 0) return;
    const offset = at * ROW_PX - box.scrollTop;
    if (offset < 0 || offset > box.clientHeight - ROW_PX) {
      box.scrollTop += offset - box.clientHeight / 2;
    }
  }, [current, at < 0]);
  return (
    <div
      ref={scroller}
      class="tree"
      onScroll={(event) => setTop(Math.floor(event.currentTarget.scrollTop / ROW_PX))}
    >
      <ul
        aria-label={notesText().list.pages}
        style={{ height: `${rows.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` }}
      >
        {rows.slice(first, first + count).map((row) => (
          <Line key={row.page.id} {...props} {...row} />
        ))}
      </ul>
    </div>
  );
}

function Line({ page, depth, within, unfolded, onMenu, onDrop, ...props }: Props & TreeRow) {
  const text = notesText().list;
  const [over, setOver] = useState(false);
  const isOpen = unfolded.has(page.id);
  const isCurrent = page.id === props.current;
  const title = titleOf(page);
  const Icon = page.is_folder ? Folder : FileText;

  const dragging = onDrop && {
    draggable: true,
    onDragStart: (event: DragEvent) => event.dataTransfer?.setData(DRAGGED, page.id),
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer?.types.includes(DRAGGED)) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      setOver(false);
      onDrop(event.dataTransfer?.getData(DRAGGED) ?? "", page);
    },
  };
  return (
    <li
      class={classes("tree-row", { current: isCurrent, over })}
      style={{ height: `${ROW_PX}px`, "--depth": Math.min(depth, DEEPEST_INDENT) }}
      {...dragging}
      {...(onMenu && onLongPress(() => onMenu(page)))}
    >
      {within > 0 ? (
        <button
          type="button"
          class="icon-button twist"
          aria-label={text.within(title)}
          aria-expanded={isOpen}
          onClick={() => props.onUnfold(toggled(unfolded, page.id))}
        >
          <ChevronRight size={18} />
        </button>
      ) : (
        <span class="icon-button leaf">
          <Icon size={18} />
        </span>
      )}
      <button
        type="button"
        class="tree-title"
        aria-current={isCurrent ? "page" : undefined}
        onClick={() => props.onPick(page)}
      >
        <span class={classes("truncate", { folder: within > 0 })}>{title}</span>
        {within > 0 && (
          <span class="hint" aria-hidden>
            {within}
          </span>
        )}
      </button>
      {onMenu && (
        <button
          type="button"
          class="icon-button tree-more"
          aria-label={text.actionsFor(title)}
          onClick={() => onMenu(page)}
        >
          <Ellipsis size={18} />
        </button>
      )}
    </li>
  );
}
