import { Pin } from "lucide-preact";
import { memoryText } from "../../../i18n/memory";
import { go } from "../../../shell/route";
import { Progress } from "../../../ui/Progress";
import { State } from "../../../ui/State";
import { orToast } from "../ActionButton";
import { useMemory } from "../context";
import { Loaded } from "../Loaded";
import { MemoryScreen } from "../MemoryScreen";
import { memoryPath } from "../paths";
import { ThingLine } from "../ThingLine";
import type { Core, Fact } from "../types";
import { useLive } from "../useLive";
import "./core.css";

/** The meter, as a way in to core memory. */
export function CoreCard() {
  const text = memoryText().core;
  const { slug, calls } = useMemory();
  const core = useLive(calls.core).data;
  const percent = core && Math.min(100, Math.ceil((100 * core.tokens) / (core.cap || 1)));
  return (
    <button type="button" class="card core-card" onClick={() => go(memoryPath(slug, "core"))}>
      <strong>{text.title}</strong>
      <span class="hint">{core && text.share(core.items.length, percent ?? 0)}</span>
      <progress aria-hidden="true" value={percent ?? 0} max={100} />
    </button>
  );
}

export function CoreScreen() {
  const core = useLive(useMemory().calls.core);
  return (
    <MemoryScreen title={memoryText().core.title}>
      <Loaded live={core}>{(data) => <CoreFacts core={data} />}</Loaded>
    </MemoryScreen>
  );
}

function CoreFacts({ core: { items, tokens, cap } }: { core: Core }) {
  const text = memoryText().core;
  const { name } = useMemory().companion;
  if (items.length === 0) {
    return <State picture={<Pin size={32} />} title={text.none} text={text.about(name)} />;
  }
  return (
    <>
      <div class="card stack">
        <p class="memory-lead">{text.about(name)}</p>
        <Progress label={text.used} figure={text.tokens(tokens, cap)} done={tokens} total={cap} />
      </div>
      <ul class="rows entries">
        {items.map((fact) => (
          <CoreLine key={fact.id} fact={fact} />
        ))}
      </ul>
    </>
  );
}

function CoreLine({ fact }: { fact: Fact }) {
  const { slug, calls } = useMemory();
  return (
    <li class="core-line">
      <ThingLine slug={slug} thing={fact} />
      <button
        type="button"
        class="icon-button"
        aria-label={memoryText().core.pin(fact.value)}
        aria-pressed={fact.pinned}
        onClick={() => orToast(() => calls.edit(fact, { pinned: !fact.pinned }))}
      >
        <Pin size={18} />
      </button>
    </li>
  );
}
