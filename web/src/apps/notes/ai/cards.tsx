import type { ComponentChildren } from "preact";
import { t } from "../../../i18n";
import { aiText } from "../../../i18n/pageAi";
import { Button } from "../../../ui/Button";
import { Notice } from "../../../ui/Notice";
import { Spinner } from "../../../ui/Progress";
import { useAction } from "../../../ui/useAction";
import { type Schemas, undoRevision } from "../calls";
import { useSaving } from "../context";
import { Failure } from "../Failure";
import { DiffView } from "../page/DiffView";
import type { QuickEdit } from "./quick";

export function Request({ text, selected }: { text: string; selected: string }) {
  return (
    <div class="ai-request">
      {selected && <p class="ai-quote truncate">{selected.slice(0, 200)}</p>}
      <p>{text}</p>
    </div>
  );
}

export function Working({ children, stop }: { children: string; stop?: ComponentChildren }) {
  return (
    <div class="ai-working hint">
      <Spinner />
      <span role="status">{children}</span>
      {stop}
    </div>
  );
}

interface CardProps {
  title: string;
  diff?: Schemas["Diff"] | null;
  flags?: Schemas["RunEdit"]["flags"];
  children?: ComponentChildren;
}

export function Card({ title, diff, flags, children }: CardProps) {
  return (
    <section class="card ai-card stack" aria-label={title}>
      <strong>{title}</strong>
      {flags?.map((flag) => (
        <Notice key={flag} tone="bad">
          {aiText().flags[flag]}
        </Notice>
      ))}
      {diff && <DiffView diff={diff} />}
      {children}
    </section>
  );
}

export function Undo({ page, revision }: { page: string; revision: number }) {
  const save = useSaving(page);
  const undo = useAction(() => save().then(() => undoRevision(page, revision)));
  if (undo.done) return <Notice tone="good">{aiText().undone}</Notice>;
  return (
    <>
      <Failure problem={undo.problem} />
      <div class="buttons">
        <Button small busy={undo.busy} onClick={undo.run}>
          {t().common.undo}
        </Button>
      </div>
    </>
  );
}

export function QuickCard(props: { page: string; edit: QuickEdit; onAgain: () => void }) {
  const text = aiText();
  const { edit } = props;
  const outcome = edit.outcome.value;
  const held = !edit.dropped.value && outcome?.held;
  const drop = (label: string) => (
    <Button small disabled={!!outcome && edit.busy.value} onClick={() => edit.drop()}>
      {label}
    </Button>
  );
  const isIdle = edit.dropped.value || outcome?.state === "unchanged";
  return (
    <>
      <Request text={edit.instruction} selected={edit.selected} />
      {!outcome && edit.busy.value && <Working stop={drop(text.stop)}>{text.editing}</Working>}
      {outcome && !isIdle && (
        <Card title={held ? text.shown : text.edited} diff={outcome.diff} flags={outcome.flags}>
          {outcome.partial && <p class="hint">{text.partial}</p>}
          {held && (
            <div class="buttons">
              <Button small primary busy={edit.busy.value} onClick={() => edit.apply(held)}>
                {text.apply}
              </Button>
              {drop(text.discard)}
            </div>
          )}
          {outcome.revision && <Undo page={props.page} revision={outcome.revision} />}
        </Card>
      )}
      {isIdle && <p class="hint">{outcome ? text.unchanged : text.stopped}</p>}
      <Failure problem={edit.problem.value} />
      {(isIdle || edit.problem.value) && (
        <div class="buttons">
          <Button small onClick={props.onAgain}>
            {text.reword}
          </Button>
        </div>
      )}
    </>
  );
}
