import { useEffect, useRef, useState } from "preact/hooks";

const HOLD_MS = 300;
const SLIP_PX = 8;
const EDGE_PX = 56;
const SCROLL_PX = 10;

type Point = { x: number; y: number };

interface Drag {
  from: number;
  to: number;
  /** Where each tile stood at the start, and how far the dragged one has come. */
  slots: Point[];
  by: Point;
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

function nearest(slots: Point[], to: Point): number {
  const distances = slots.map((slot) => distance(slot, to));
  return distances.indexOf(Math.min(...distances));
}

function scrollNearEdges(page: Element, y: number): void {
  const { top, bottom } = page.getBoundingClientRect();
  if (y < top + EDGE_PX) page.scrollTop -= SCROLL_PX;
  if (y > bottom - EDGE_PX) page.scrollTop += SCROLL_PX;
}

/** How far a tile stands from its own slot while another is dragged past it. */
function shiftOf({ from, to, slots, by }: Drag, index: number): Point {
  if (index === from) return by;
  const step = Number(to <= index && index < from) - Number(from < index && index <= to);
  const [own, shown] = [slots[index], slots[index + step]];
  return own && shown ? { x: shown.x - own.x, y: shown.y - own.y } : { x: 0, y: 0 };
}

/** Dragging in a grid of equal tiles. A finger holds first, since a swipe must still scroll. */
export function useDragOrder(onMove: (from: number, to: number) => void) {
  const grid = useRef<HTMLUListElement>(null);
  const [drag, setDrag] = useState<Drag>();
  const live = useRef({ onMove, lifted: false, stop: () => {} }).current;
  live.onMove = onMove;

  useEffect(() => {
    // Browsers decide at the first touch whether a listener may stop the scrolling.
    const hold = (event: Event) => live.lifted && event.cancelable && event.preventDefault();
    grid.current?.addEventListener("touchmove", hold, { passive: false });
    return () => live.stop();
  }, []);

  function press(down: PointerEvent, from: number): void {
    const list = grid.current;
    const page = list?.closest(".page");
    if (!list || !page || down.button !== 0 || !down.isPrimary) return;
    live.stop();
    live.lifted = false;
    const slots = [...list.children].map((tile) => tile.getBoundingClientRect());
    const start = { x: down.clientX, y: down.clientY };
    const [own = start, scrolled] = [slots[from], page.scrollTop];
    const lowest = (slots.at(-1) ?? own).y - own.y;
    const isMouse = down.pointerType === "mouse";
    let [pointer, to, frame] = [start, from, 0];

    function follow(): void {
      if (!page) return;
      live.lifted = true;
      if (distance(pointer, start) > SLIP_PX) scrollNearEdges(page, pointer.y);
      // Past the last row, the tile would lengthen the page and scroll it without end.
      const y = Math.min(pointer.y - start.y + page.scrollTop - scrolled, lowest);
      const by = { x: pointer.x - start.x, y };
      to = nearest(slots, { x: own.x + by.x, y: own.y + by.y });
      setDrag({ from, to, slots, by });
      frame = requestAnimationFrame(follow);
    }
    function move(event: PointerEvent): void {
      pointer = { x: event.clientX, y: event.clientY };
      if (live.lifted || distance(pointer, start) <= SLIP_PX) return;
      if (isMouse) follow();
      else live.stop();
    }
    function drop(): void {
      live.stop();
      if (to !== from) live.onMove(from, to);
    }

    const timer = isMouse ? undefined : setTimeout(follow, HOLD_MS);
    const listening = new AbortController();
    const options = { signal: listening.signal };
    live.stop = () => {
      listening.abort();
      clearTimeout(timer);
      cancelAnimationFrame(frame);
      setDrag(undefined);
    };
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", drop, options);
    addEventListener("pointercancel", live.stop, options);
  }

  function styleOf(index: number) {
    if (!drag) return undefined;
    const { x, y } = shiftOf(drag, index);
    return { translate: `${x}px ${y}px` };
  }
  /** A drag ends with a click, which is no tap. One from the keyboard has no `detail`. */
  const isTap = (click: MouseEvent) => click.detail === 0 || !live.lifted;
  return { grid, lifted: drag?.from, press, styleOf, isTap };
}
