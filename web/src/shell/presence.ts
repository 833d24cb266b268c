import { signal } from "@preact/signals";

const AWAY_AFTER_MS = 120_000;
const SIGNS_OF_USE = ["pointerdown", "pointermove", "keydown", "input", "wheel", "focus"];

/** A tab can stay on a screen in an empty room. What it shows then is not read, and is pushed. */
export const away = signal(false);

let timer: number | undefined;
function note(): void {
  away.value = false;
  clearTimeout(timer);
  timer = setTimeout(() => {
    away.value = true;
  }, AWAY_AFTER_MS);
}

for (const type of SIGNS_OF_USE) addEventListener(type, note, { capture: true, passive: true });
document.addEventListener("visibilitychange", note);
note();
