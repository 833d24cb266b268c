import { memoryText } from "../../../i18n/memory";
import { Tick } from "../../../ui/Tick";
import { PageWords, ThreadWords } from "../../notes/PageWords";
import { ReminderWords } from "../../reminders/ReminderWords";
import { Section } from "../MemoryScreen";
import { MessageWords, ThingWords } from "../ThingWords";
import { type Finding, keyOf, type Ticks } from "./useTicks";

interface Props {
  title: string;
  note?: string;
  findings: Finding[];
  ticks: Ticks;
}

export function FindingGroup(props: Props) {
  const text = memoryText().forget;
  const { title, note, findings, ticks } = props;
  if (findings.length === 0) return null;
  const areAll = findings.every(ticks.has);
  const toggle = (
    <button type="button" class="text-button" onClick={() => ticks.set(findings, !areAll)}>
      {areAll ? text.tickNone : text.tickAll}
    </button>
  );
  return (
    <Section title={title} action={toggle}>
      {note && <p class="hint">{note}</p>}
      <ul class="rows entries findings">
        {findings.map((finding) => (
          <li key={keyOf(finding)}>
            <Tick checked={ticks.has(finding)} onChange={(is) => ticks.set([finding], is)}>
              {"thing" in finding ? (
                <ThingWords thing={finding.thing} />
              ) : "page" in finding ? (
                <PageWords {...finding} tag={finding.hidden ? text.inHistory : undefined} />
              ) : "thread" in finding ? (
                <ThreadWords thread={finding.thread} />
              ) : "reminder" in finding ? (
                <ReminderWords reminder={finding.reminder} />
              ) : (
                <MessageWords
                  message={finding.message}
                  tag={finding.hidden ? text.hidden : undefined}
                />
              )}
            </Tick>
          </li>
        ))}
      </ul>
    </Section>
  );
}
