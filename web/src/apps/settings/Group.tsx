import type { ComponentChildren } from "preact";

/** A part of a screen under a quiet heading, with a note below. */
export function Group(props: { title?: string; note?: string; children: ComponentChildren }) {
  return (
    <section class="settings-group stack tight">
      {props.title && <h2>{props.title}</h2>}
      {props.children}
      {props.note && <p class="hint">{props.note}</p>}
    </section>
  );
}
