import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { classes } from "../../ui/classes";

/** Keeps a list beneath a story, so that coming back finds its place and its focus as they were. */
export function Layer({ covered, children }: { covered: boolean; children: ComponentChildren }) {
  const focused = useRef<HTMLElement>(undefined);
  useEffect(() => {
    if (!covered) focused.current?.focus({ preventScroll: true });
  }, [covered]);
  return (
    <div
      class={classes("memory-layer", { covered })}
      onFocusIn={(event) => {
        focused.current = event.target as HTMLElement;
      }}
    >
      {children}
    </div>
  );
}
