import { SearchX } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { Button } from "../../../ui/Button";
import { Notice } from "../../../ui/Notice";
import { Progress } from "../../../ui/Progress";
import { Pending, State } from "../../../ui/State";
import { useMemory } from "../context";
import { LoadProblem } from "../Loaded";
import type { Found } from "../types";
import { useLive } from "../useLive";
import { EraseSelectionSheet } from "./EraseSelectionSheet";
import { FindingGroup } from "./FindingGroup";
import { useTicks } from "./useTicks";

const TIES = ["says", "repeats", "related"] as const;

/** The index answers at once. Erasing waits for the slower search, which misses nothing. */
function useFound(phrase: string) {
  const { calls } = useMemory();
  const [early, setEarly] = useState<Found>();
  const isFirst = useRef(true);
  const whole = useLive(async () => {
    if (isFirst.current) setEarly(await calls.find(phrase, true));
    isFirst.current = false;
    return calls.find(phrase, false);
  });
  return { whole, found: whole.data ?? early };
}

export function Findings(props: { phrase: string; onErased: (more: boolean) => void }) {
  const text = memoryText().forget;
  const { whole, found } = useFound(props.phrase);
  const ticks = useTicks();
  const [erasing, setErasing] = useState(false);
  if (!found) return <Pending problem={whole.problem} retry={whole.reload} />;

  const due = found.reminders.map((reminder) => ({ tie: "says" as const, reminder }));
  const all = [...found.things, ...due, ...found.messages];
  const inNotes = [...found.pages, ...found.threads];
  if (all.length + inNotes.length === 0 && whole.data && !whole.problem) {
    return <State picture={<SearchX size={32} />} title={text.none} text={text.noneText} />;
  }
  const things = found.things.filter(ticks.has).map(({ thing }) => thing);
  const messages = found.messages.filter(ticks.has).map(({ message }) => message.id);
  const reminders = due.filter(ticks.has).map(({ reminder }) => reminder.id);
  const pages = found.pages.filter(ticks.has).map(({ page }) => page);
  const threads = found.threads.filter(ticks.has).map(({ thread }) => thread);
  const count = [...all, ...inNotes].filter(ticks.has).length;
  return (
    <>
      <LoadProblem live={whole} />
      {!whole.data && !whole.problem && <Progress label={text.reading} done={0} total={0} />}
      {found.more && <Notice>{text.more}</Notice>}
      {TIES.map((tie) => (
        <FindingGroup
          key={tie}
          title={text.ties[tie]}
          findings={all.filter((finding) => finding.tie === tie)}
          ticks={ticks}
        />
      ))}
      <FindingGroup title={text.notes} note={text.notesText} findings={inNotes} ticks={ticks} />
      <div class="buttons foot-bar">
        <Button primary disabled={!whole.data || count === 0} onClick={() => setErasing(true)}>
          {text.eraseTicked(count)}
        </Button>
      </div>
      {erasing && (
        <EraseSelectionSheet
          title={text.title}
          selection={{ messages, reminders, things: things.map((thing) => thing.id) }}
          pages={pages}
          threads={threads}
          offersHistory={things.some((thing) => thing.kind === "fact")}
          onErased={() => props.onErased(found.more)}
          onClose={() => setErasing(false)}
        />
      )}
    </>
  );
}
