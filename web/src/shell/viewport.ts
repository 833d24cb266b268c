import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

const room = matchMedia("(min-width: 840px)");

/** Whether the conversation list and a chat fit side by side. */
export const wide = signal(room.matches);
room.addEventListener("change", () => {
  wide.value = room.matches;
});

/** Opens the frame out, where there is room, for as long as the component is shown. */
export function useUnfolded(): void {
  useLayoutEffect(() => {
    const { classList } = document.documentElement;
    classList.toggle("unfolded", wide.value);
    return () => classList.remove("unfolded");
  }, [wide.value]);
}

/** Keeps the frame above the keyboard. On iOS the keyboard shrinks only the visual viewport. */
export function followViewport(): void {
  const viewport = window.visualViewport;
  if (!viewport) return;
  const follow = () => {
    // A pinch zoom shrinks it too, and must be left alone.
    if (Math.abs(viewport.scale - 1) > 0.01) return;
    const root = document.documentElement;
    root.style.setProperty("--viewport-height", `${viewport.height}px`);
    root.style.setProperty("--viewport-top", `${viewport.offsetTop}px`);
    root.classList.toggle("keyboard", root.clientHeight - viewport.height > 120);
  };
  viewport.addEventListener("resize", follow);
  viewport.addEventListener("scroll", follow);
  follow();
}
