import type { ComponentChildren } from "preact";
import { classes } from "../../../ui/classes";
import { useDragOrder } from "./useDragOrder";
import "./collections.css";

interface Props {
  kind: "stickers" | "kaomoji";
  label: string;
  /** One key for each tile, in order. */
  order: string[];
  onOrder: (order: string[]) => void;
  onOpen: (key: string) => void;
  children: (key: string) => ComponentChildren;
}

export function withMoved(order: string[], from: number, to: number): string[] {
  const next = [...order];
  next.splice(to, 0, ...next.splice(from, 1));
  return next;
}

/** A grid in which a tap opens a tile and a drag moves it. */
export function Tiles({ kind, label, order, onOrder, onOpen, children }: Props) {
  const drag = useDragOrder((from, to) => onOrder(withMoved(order, from, to)));
  return (
    <ul
      ref={drag.grid}
      class={classes(`tile-grid of-${kind}`, { dragging: drag.lifted !== undefined })}
      aria-label={label}
    >
      {order.map((key, index) => (
        <li
          key={key}
          class={classes("", { lifted: index === drag.lifted })}
          style={drag.styleOf(index)}
        >
          <button
            type="button"
            onPointerDown={(event) => drag.press(event, index)}
            onContextMenu={(event) => event.preventDefault()}
            onClick={(event) => drag.isTap(event) && onOpen(key)}
          >
            {children(key)}
          </button>
        </li>
      ))}
    </ul>
  );
}
