import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../../../i18n";
import { aiText } from "../../../i18n/pageAi";
import { Button } from "../../../ui/Button";
import { useEvents } from "../context";
import { Failure } from "../Failure";
import type { Asking } from "./asking";
import { QuickCard } from "./cards";
import { RunView } from "./RunView";
import { Runs } from "./runs";

const NEAR_END_PX = 60;

/** The thread's runs and this visit's quick edits, in the order they were asked for. */
export function Feed({ asking }: { asking: Asking }) {
  const text = aiText();
  const id = asking.thread.value?.id;
  const runs = useMemo(() => (id ? new Runs(id) : undefined), [id]);
  useEvents((event) => runs?.hear(event));
  const scroller = useRef<HTMLElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    const box = scroller.current as HTMLElement;
    const observer = new ResizeObserver(() => atEnd.current && box.scrollTo(0, box.scrollHeight));
    for (const one of [box, ...box.children]) observer.observe(one);
    return () => observer.disconnect();
  }, []);

  const entries = [
    ...(runs?.items.value ?? []).map((run) => ({
      at: Date.parse(run.created_at),
      shown: <RunView key={run.id} run={run} />,
    })),
    ...asking.quickEdits.value.map((edit) => {
      const again = () => {
        asking.draft.value = edit.instruction;
      };
      const shown = <QuickCard key={edit.at} page={asking.page.id} edit={edit} onAgain={again} />;
      return { at: edit.at, shown };
    }),
  ].sort((a, b) => a.at - b.at);
  useLayoutEffect(() => {
    atEnd.current = true;
  }, [entries.at(-1)?.at]);
  const older = runs?.older.value;
  return (
    <section
      ref={scroller}
      class="ai-feed"
      aria-label={text.feed}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it
      tabIndex={0}
      onScroll={({ currentTarget: box }) => {
        atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
      }}
    >
      <div class="stack">
        {older && (
          <Button small onClick={() => runs.load(older)}>
            {text.older}
          </Button>
        )}
        {entries.map(({ shown }) => shown)}
        {asking.thread.value === null && entries.length === 0 && <p class="hint">{text.intro}</p>}
        <Failure problem={runs?.problem.value} />
        {runs?.problem.value && (
          <Button small onClick={() => runs.load()}>
            {t().common.tryAgain}
          </Button>
        )}
      </div>
    </section>
  );
}
