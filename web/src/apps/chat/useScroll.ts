import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Anchor, anchorsInView, orderOf, rowAt, shiftOf } from "./anchors";
import type { History } from "./history";
import { Stillness } from "./stillness";

const NEAR_BOTTOM_PX = 48;
const NEAR_EDGE_PX = 600;
const MARGIN_PX = 16;

const below = (view: HTMLElement) => view.scrollHeight - view.clientHeight - view.scrollTop;

/**
 * Keeps the view at the bottom while the user is there, and otherwise still while rows come and go
 * above it. Slides the history's window when the view nears one of its ends.
 */
export function useScroll(history: History) {
  const scroller = useRef<HTMLDivElement>(null);
  const atBottom = useSignal(history.place === null);
  const [stillness] = useState(() => new Stillness());
  const last = useRef({ scrollTop: 0, anchors: [] as Anchor[] }).current;

  function note(view: HTMLElement): void {
    last.scrollTop = view.scrollTop;
    last.anchors = atBottom.peek() ? [] : anchorsInView(view);
    if (atBottom.peek()) history.place = null;
    else if (last.anchors[0]) history.place = orderOf(last.anchors[0].row);
    const room = { older: view.scrollTop, newer: below(view) };
    for (const side of ["older", "newer"] as const) {
      if (room[side] > NEAR_EDGE_PX || history[side].problem.peek()) continue;
      void history.extend(side, stillness.reached);
    }
  }

  function onScroll(): void {
    const view = scroller.current;
    if (!view) return;
    stillness.moved();
    // Only the user's own move leaves the bottom; content that grows does not.
    const distance = below(view);
    if (view.scrollTop < last.scrollTop && distance > 2) atBottom.value = false;
    else if (distance <= 2 || (view.scrollTop > last.scrollTop && distance < NEAR_BOTTOM_PX)) {
      atBottom.value = history.reachesLatest.peek();
    }
    note(view);
  }

  function keepPlace(view: HTMLElement): void {
    const shift = shiftOf(last.anchors, last.scrollTop);
    if (shift === undefined) {
      const row = history.place && rowAt(view, history.place);
      if (row) view.scrollTop = row.offsetTop - MARGIN_PX;
    } else if (shift !== 0) {
      // When the content got shorter, the browser may have pulled the view up already.
      const from = below(view) <= 1 ? Math.max(last.scrollTop, view.scrollTop) : view.scrollTop;
      view.scrollTop = from + shift;
    }
  }

  function settle(): void {
    const view = scroller.current;
    if (!view) return;
    if (!history.reachesLatest.peek()) atBottom.value = false;
    if (atBottom.peek()) view.scrollTop = view.scrollHeight;
    else keepPlace(view);
    if (history.messages.peek() && history.reachesLatest.peek() && below(view) <= 2) {
      atBottom.value = true;
    }
    note(view);
  }

  /** Puts the message at this place in the middle, or with no place goes to the bottom. */
  function show(order: string | null): HTMLElement | undefined {
    const view = scroller.current;
    if (!view) return;
    const row = order ? rowAt(view, order) : undefined;
    const spare = view.clientHeight - (row?.offsetHeight ?? 0);
    view.scrollTop = row ? row.offsetTop - Math.max(MARGIN_PX, spare / 2) : view.scrollHeight;
    atBottom.value = history.reachesLatest.peek() && below(view) <= 2;
    note(view);
    return row;
  }

  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view) return;
    const observer = new ResizeObserver(settle);
    for (const element of [view, ...view.children]) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const { touched } = stillness;
  const touches = { onTouchStart: touched, onTouchEnd: touched, onTouchCancel: touched };
  return { bindings: { ref: scroller, onScroll, ...touches }, atBottom, settle, show };
}
