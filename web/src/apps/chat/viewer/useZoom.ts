import { useRef, useState } from "preact/hooks";

const MOST = 8;
const STEP = 2.5;
const SLIP_PX = 8;
const DOUBLE_TAP_MS = 350;

interface Point {
  x: number;
  y: number;
}

const clamp = (value: number, least: number, most: number) =>
  Math.min(most, Math.max(least, value));

const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Pinching, dragging, a double tap and the wheel, for a picture that is fitted to its stage. */
export function useZoom(picture: { width: number; height: number }) {
  const stage = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ scale: 1, x: 0, y: 0 });
  const fingers = useRef(new Map<number, Point>()).current;
  const tap = useRef({ from: { x: 0, y: 0 }, endedAt: -Infinity }).current;

  /** From the middle of the stage. */
  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width, height } = (stage.current as HTMLElement).getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }

  /** Scales by a factor, and brings what was at `from` to `to`, but never leaves an edge bare. */
  function move(factor: number, from: Point = { x: 0, y: 0 }, to = from): void {
    const { clientWidth, clientHeight } = stage.current as HTMLElement;
    const fit = Math.min(clientWidth / picture.width, clientHeight / picture.height);
    setView((old) => {
      const scale = clamp(old.scale * factor, 1, MOST);
      const along = (axis: "x" | "y", side: number, room: number) => {
        const spare = Math.max(0, (side * fit * scale - room) / 2);
        return clamp(to[axis] - ((from[axis] - old[axis]) * scale) / old.scale, -spare, spare);
      };
      const [x, y] = [
        along("x", picture.width, clientWidth),
        along("y", picture.height, clientHeight),
      ];
      return { scale, x, y };
    });
  }

  const zoomed = view.scale > 1;
  const toggle = (at?: Point) => move(zoomed ? 0 : STEP, at);

  const bindings = {
    ref: stage,
    onPointerDown(event: PointerEvent): void {
      if (event.button !== 0) return;
      stage.current?.setPointerCapture(event.pointerId);
      tap.from = pointOf(event);
      fingers.set(event.pointerId, tap.from);
    },
    onPointerMove(event: PointerEvent): void {
      const [from, to] = [fingers.get(event.pointerId), pointOf(event)];
      if (!from) return;
      const other = [...fingers.values()].find((finger) => finger !== from);
      fingers.set(event.pointerId, to);
      if (!other) {
        move(1, from, to);
        return;
      }
      const middle = (one: Point) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
      move(apart(to, other) / (apart(from, other) || 1), middle(from), middle(to));
    },
    onPointerUp(event: PointerEvent): void {
      const at = pointOf(event);
      const tapped =
        fingers.delete(event.pointerId) && event.isPrimary && apart(at, tap.from) < SLIP_PX;
      const twice = tapped && event.timeStamp - tap.endedAt < DOUBLE_TAP_MS;
      tap.endedAt = tapped && !twice ? event.timeStamp : -Infinity;
      if (twice) toggle(at);
    },
    onPointerCancel: (event: PointerEvent) => fingers.delete(event.pointerId),
    onWheel(event: WheelEvent): void {
      event.preventDefault();
      move(Math.exp(-event.deltaY / 300), pointOf(event));
    },
  };
  const transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
  return { bindings, transform, zoomed, toggle };
}
