const STILL_MS = 120;

/** On iOS, a scroll position that is set under a finger or during a fling jumps or is ignored. */
const FLINGS_BREAK = CSS.supports("-webkit-touch-callout", "none");

/** Knows when rows may be added above the view without the user seeing it move. */
export class Stillness {
  private touching = false;
  private movedAt = 0;

  readonly touched = (event: TouchEvent): void => {
    this.touching = event.touches.length > 0;
    this.moved();
  };

  moved(): void {
    this.movedAt = performance.now();
  }

  readonly reached = async (): Promise<void> => {
    while (FLINGS_BREAK && (this.touching || performance.now() - this.movedAt < STILL_MS)) {
      await new Promise((resolve) => setTimeout(resolve, STILL_MS / 3));
    }
  };
}
