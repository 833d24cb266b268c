import type { Text } from "@codemirror/state";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { notesText } from "../../../i18n/notes";
import { More } from "../../../ui/Form";
import { renderPortion } from "./markup";
import { frontMatterLines, type Portion, portionsOf } from "./portions";
import "./preview.css";

/** A page as it reads. `place` is a line to scroll to. */
export function Preview({ doc, place }: { doc: Text; place?: { line: number } }) {
  const skipped = useMemo(() => frontMatterLines(doc), [doc]);
  const portions = useMemo(() => portionsOf(doc, skipped), [doc]);
  const references = useRef({}).current;
  const root = useRef<HTMLDivElement>(null);
  const line = place?.line ?? 0;
  const wanted = portions.findLastIndex((portion) => portion.line <= line);
  useEffect(() => {
    root.current?.querySelector(`[data-line="${line}"]`)?.scrollIntoView();
  }, [place]);
  return (
    <div ref={root} class="prose">
      {skipped > 2 && (
        <More label={notesText().page.properties}>
          <pre>{doc.sliceString(doc.line(2).from, doc.line(skipped - 1).to)}</pre>
        </More>
      )}
      {portions.map((portion, index) => (
        <WhenNear
          key={index}
          {...portion}
          references={references}
          now={index === 0 || index === wanted}
        />
      ))}
    </div>
  );
}

function WhenNear(props: Portion & { references: Record<string, unknown>; now: boolean }) {
  const { text, line, references } = props;
  const box = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  const shown = near || props.now;
  useEffect(() => {
    if (near || !box.current) return;
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setNear(true),
      { root: box.current.closest(".page"), rootMargin: "1500px" },
    );
    observer.observe(box.current);
    return () => observer.disconnect();
  }, [near]);
  const content = useMemo(
    () => shown && renderPortion(text, line, references),
    [shown, text, line],
  );
  return (
    <div ref={box} class={shown ? "portion" : "portion awaited"}>
      {content}
    </div>
  );
}
