import { MoonStar } from "lucide-preact";
import { explain } from "../../i18n";
import { formatNumber } from "../../i18n/format";
import { memoryText } from "../../i18n/memory";
import { go } from "../../shell/route";
import { Button } from "../../ui/Button";
import { Notice, ProblemNotice } from "../../ui/Notice";
import { Progress } from "../../ui/Progress";
import { Pending, State } from "../../ui/State";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { useMemory } from "./context";
import { Loaded } from "./Loaded";
import { MemoryScreen } from "./MemoryScreen";
import { useLive } from "./useLive";

export function ReflectionScreen() {
  const text = memoryText().reflection;
  const { companion, calls } = useMemory();
  const state = useLive(() => calls.reflection(false));
  return (
    <MemoryScreen title={text.title}>
      <div class="memory-intro">
        <State
          picture={<MoonStar size={32} />}
          title={text.heading}
          text={text.about(companion.name)}
        />
      </div>
      <Loaded live={state}>
        {({ running, done, problem }) => (
          <>
            {problem && <LastProblem problem={problem} />}
            {running ? <Running done={done} /> : <Offer canStart={problem?.code !== "built_in"} />}
          </>
        )}
      </Loaded>
    </MemoryScreen>
  );
}

// These pass by themselves.
const WAITS = ["minute_limit", "day_limit", "server_limit"];

function LastProblem({ problem }: { problem: { code: string; detail: string } }) {
  if (WAITS.includes(problem.code)) return <Notice>{explain(problem)}</Notice>;
  const settings = (
    <Button small onClick={() => go("/settings/model")}>
      {memoryText().reflection.modelSettings}
    </Button>
  );
  return (
    <Notice tone="bad" actions={settings}>
      {explain(problem)}
    </Notice>
  );
}

/** The cost comes first: there is no Start button until it is known. */
function Offer({ canStart }: { canStart: boolean }) {
  const text = memoryText().reflection;
  const { calls } = useMemory();
  const { data, problem, reload } = useLive(() => calls.reflection(true));
  const start = useAction(calls.startReflecting);
  if (!data) return <Pending problem={problem} retry={reload} />;
  const { estimate } = data;
  if (!estimate?.calls) return <Notice tone="good">{text.upToDate}</Notice>;
  return (
    <div class="card stack">
      <dl class="estimate">
        {(["messages", "calls", "tokens"] as const).map((name) => (
          <div key={name}>
            <dt class="hint">{text[name]}</dt>
            <dd>{formatNumber(estimate[name])}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">{text.cost}</p>
      <ProblemNotice problem={start.problem} />
      <Button primary busy={start.busy} disabled={!canStart} onClick={start.run}>
        {text.start}
      </Button>
    </div>
  );
}

function Running({ done }: { done: number }) {
  const text = memoryText().reflection;
  const { calls } = useMemory();
  // Asked once, because an estimate reads all that is left.
  const first = useLoad(() => calls.reflection(true)).data;
  const total = first?.estimate ? Math.max(done, first.done + first.estimate.calls) : 0;
  const stop = useAction(calls.stopReflecting);
  return (
    <div class="card stack">
      <Progress
        label={text.running}
        figure={text.progress(done, total)}
        done={done}
        total={total}
      />
      <p class="hint">{text.goesOn}</p>
      <ProblemNotice problem={stop.problem} />
      <Button busy={stop.busy} onClick={stop.run}>
        {text.stop}
      </Button>
    </div>
  );
}
