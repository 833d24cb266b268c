import type { ComponentChildren } from "preact";
import { Screen } from "../../shell/Screen";
import { useMemory } from "./context";
import { memoryPath } from "./paths";
import { SampleLabel } from "./Sample";

/** A screen one step below the tabs. */
export function MemoryScreen(props: { title: string; children: ComponentChildren }) {
  return (
    <Screen title={props.title} parent={memoryPath(useMemory().slug)}>
      <SampleLabel />
      {props.children}
    </Screen>
  );
}

export function Section(props: {
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="memory-section" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.action}
      </header>
      {props.children}
    </section>
  );
}
