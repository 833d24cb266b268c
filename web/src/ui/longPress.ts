const HOLD_MS = 450;
const SLIP_PX = 10;

// There is one press at a time, so this need not be a hook on each of hundreds of rows.
let press: { x: number; y: number; timer: number; fired: boolean } | undefined;

const cancel = () => clearTimeout(press?.timer);

/** Handlers that call `open` on a right click, and on a long press, for which iOS sends nothing. */
export function onLongPress(open: () => void) {
  return {
    onPointerDown(event: PointerEvent): void {
      cancel();
      press = undefined;
      if (event.pointerType === "mouse" || !event.isPrimary) return;
      const timer = setTimeout(() => {
        if (press) press.fired = true;
        open();
      }, HOLD_MS);
      press = { x: event.clientX, y: event.clientY, timer, fired: false };
    },
    onPointerMove(event: PointerEvent): void {
      if (press && Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLIP_PX) cancel();
    },
    onPointerUp: cancel,
    onPointerCancel: cancel,
    onTouchEnd(event: TouchEvent): void {
      // Lifting the finger would click on whatever has opened under it.
      if (press?.fired && event.cancelable) event.preventDefault();
    },
    onContextMenu(event: MouseEvent): void {
      // Someone who has selected words wants the browser's own menu for them.
      if (!press && hasChosenWordsIn(event.currentTarget as Node)) return;
      event.preventDefault();
      open();
    },
    onMouseDown(event: MouseEvent): void {
      // On a Mac, a right click would first select the word under it.
      if (event.button === 2) event.preventDefault();
    },
  };
}

function hasChosenWordsIn(node: Node): boolean {
  const selection = getSelection();
  return !!selection && !selection.isCollapsed && selection.containsNode(node, true);
}
