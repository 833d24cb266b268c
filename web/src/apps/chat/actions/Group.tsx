import type { ComponentChild } from "preact";

/** Rows under a heading, or nothing when there are no rows. */
export function Group({ title, children }: { title: string; children: ComponentChild[] }) {
  if (children.length === 0) return null;
  return (
    <section class="stack tight" aria-label={title}>
      <h3 class="field-label aside">{title}</h3>
      <div class="rows">{children}</div>
    </section>
  );
}
