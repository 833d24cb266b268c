import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

const NEAR_BOTTOM_PX = 48;
const NEAR_TOP_PX = 400;

/**
 * Keeps the view at the bottom while the user is there, and otherwise still while rows are added
 * above. Older Safari has no scroll anchoring, so we do it for every browser.
 */
export function useScroll(onNearTop: () => void) {
  const scroller = useRef<HTMLDivElement>(null);
  const atBottom = useSignal(true);
  const last = useRef({ scrollTop: 0, anchor: null as HTMLElement | null, anchorTop: 0 }).current;

  function onScroll(): void {
    const view = scroller.current;
    if (!view) return;
    // Only the user's own move leaves the bottom; content that grows does not.
    const distance = view.scrollHeight - view.clientHeight - view.scrollTop;
    if (view.scrollTop < last.scrollTop && distance > 2) atBottom.value = false;
    else if (distance <= 2 || (view.scrollTop > last.scrollTop && distance < NEAR_BOTTOM_PX)) {
      atBottom.value = true;
    }
    last.scrollTop = view.scrollTop;
    if (view.scrollTop < NEAR_TOP_PX) onNearTop();
  }

  function settle(): void {
    const view = scroller.current;
    if (!view) return;
    if (last.anchor && !last.anchor.isConnected) atBottom.value = true;
    if (atBottom.peek()) view.scrollTop = view.scrollHeight;
    else if (last.anchor && last.anchor.offsetTop !== last.anchorTop) {
      view.scrollTop += last.anchor.offsetTop - last.anchorTop;
    }
    last.anchor = view.querySelector(".message");
    last.anchorTop = last.anchor?.offsetTop ?? 0;
    last.scrollTop = view.scrollTop;
    if (view.scrollTop < NEAR_TOP_PX) onNearTop();
  }

  useLayoutEffect(settle);
  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view) return;
    const observer = new ResizeObserver(settle);
    for (const element of [view, ...view.children]) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  function toBottom(): void {
    atBottom.value = true;
    settle();
  }
  return { scroller, atBottom, onScroll, toBottom };
}
