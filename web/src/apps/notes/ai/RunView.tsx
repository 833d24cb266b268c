import { Check, Dot, X } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { titleOf } from "../../../i18n/notes";
import { aiText } from "../../../i18n/pageAi";
import { Button } from "../../../ui/Button";
import { More } from "../../../ui/Form";
import { Notice } from "../../../ui/Notice";
import { useAction } from "../../../ui/useAction";
import type { Schemas } from "../calls";
import { orToast, useSaving } from "../context";
import { Failure } from "../Failure";
import { renderPortion } from "../preview/markup";
import { Card, Request, Undo, Working } from "./cards";
import { isOver, type Run } from "./runs";

type Event = Schemas["RunEvent"];

const STEP_ICONS = { running: Dot, done: Check, failed: X };

/** Pieces of text are joined, and a step's later state takes its place. */
function gathered(events: Event[]): Event[] {
  const shown: Event[] = [];
  for (const event of events) {
    const { what } = event;
    const at =
      what.kind === "step"
        ? shown.findIndex((one) => one.what.kind === "step" && one.what.step === what.step)
        : shown.length - 1;
    const last = shown[at];
    if (last && what.kind === "step") shown[at] = { ...last, what };
    else if (last?.what.kind === what.kind && "text" in what && "text" in last.what) {
      shown[at] = { ...last, what: { ...what, text: last.what.text + what.text } };
    } else shown.push(event);
  }
  return shown;
}

export function RunView({ run }: { run: Run }) {
  const text = aiText();
  const events = useMemo(() => gathered(run.events), [run.events]);
  const abort = () =>
    orToast(answer(api.POST("/api/runs/{id}/abort", { params: { path: { id: run.id } } })));
  const stop = run.state !== "stopping" && (
    <Button small onClick={abort}>
      {run.state === "queued" ? text.unqueue : text.stop}
    </Button>
  );
  const states: Record<string, string> = text.states;
  return (
    <>
      <Request text={run.text} selected={run.selection} />
      {events.map((event) => (
        <Happening key={event.number} run={run} event={event} />
      ))}
      {!isOver(run) && <Working stop={stop}>{states[run.state] ?? ""}</Working>}
    </>
  );
}

function Happening({ run, event: { what, number } }: { run: Run; event: Event }) {
  const text = aiText();
  switch (what.kind) {
    case "text":
      return <Answer text={what.text} />;
    case "thought":
      return (
        <More label={text.thought}>
          <p class="hint ai-plain">{what.text}</p>
        </More>
      );
    case "step": {
      const Icon = STEP_ICONS[what.status];
      return (
        <p class="ai-step hint">
          <Icon size={14} />
          <span class="truncate">{toolName(what.title)}</span>
        </p>
      );
    }
    case "edit":
      return (
        <Card {...what} title={text.did[what.change](titleOf(what))}>
          {what.page && what.revision && <Undo page={what.page} revision={what.revision} />}
        </Card>
      );
    case "permission":
      return <Permission run={run} number={number} request={what} />;
    case "notice":
      return <Notice>{what.detail}</Notice>;
    case "ended":
      if (what.state === "failed") return <Notice tone="bad">{what.reason?.detail}</Notice>;
      return what.state === "stopped" || what.reason ? (
        <p class="hint">{what.reason?.detail ?? text.stopped}</p>
      ) : null;
    default:
      return null;
  }
}

/** Agents wrap our tools' names in prefixes of their own. */
function toolName(title: string): string {
  return Object.entries(aiText().tools).find(([name]) => title.endsWith(name))?.[1] ?? title;
}

function Answer({ text }: { text: string }) {
  const content = useMemo(() => renderPortion(text, 1, {}), [text]);
  return (
    <div class="prose">
      <div class="portion">{content}</div>
    </div>
  );
}

function Permission(props: { run: Run; number: number; request: Schemas["RunPermission"] }) {
  const text = aiText();
  const { run, number, request } = props;
  const save = useSaving(request.page ?? "");
  const reply = useAction(async ({ id, kind }: Schemas["PermissionOption"]) => {
    if (kind.startsWith("allow")) await save();
    const sent = { params: { path: { id: run.id, number } }, body: { option: id } };
    await answer(api.POST("/api/runs/{id}/permissions/{number}", sent));
  });
  const title = request.change ? text.wants[request.change](titleOf(request)) : text.agentAsks;
  const [closed] = run.events.flatMap(({ what }) =>
    what.kind === "permission_closed" && what.permission === number ? [what] : [],
  );
  if (closed || isOver(run)) {
    const unanswered = closed?.outcome === "expired" ? text.expired : text.withdrawn;
    const outcome = closed?.option ? text.answered[closed.option.kind] : unanswered;
    return <p class="hint">{text.closed(request.change ? title : request.title, outcome)}</p>;
  }
  return (
    <Card title={title} diff={request.diff} flags={request.flags}>
      {request.source === "agent" && (
        <p class="ai-plain">{`${request.title}\n${request.detail}`.trim()}</p>
      )}
      <Failure problem={reply.problem} />
      <div class="buttons">
        {request.options.map((option) => (
          <Button
            key={option.id}
            small
            primary={option.kind === "allow_once"}
            disabled={reply.busy || reply.done}
            onClick={() => reply.run(option)}
          >
            {text.options[option.kind]}
          </Button>
        ))}
      </div>
    </Card>
  );
}
