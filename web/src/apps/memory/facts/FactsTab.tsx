import { BookHeart, CalendarDays, ChevronDown, ChevronRight, Inbox, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { go } from "../../../shell/route";
import { Button } from "../../../ui/Button";
import { State } from "../../../ui/State";
import { FACTS_A_PAGE } from "../calls";
import { useMemory } from "../context";
import { endOf, formatDay } from "../dates";
import { AddFactSheet } from "../forms/FactSheets";
import { Loaded } from "../Loaded";
import { Paged } from "../Paged";
import { memoryPath } from "../paths";
import { SampleOffer } from "../Sample";
import type { Overview } from "../types";
import type { Live } from "../useLive";
import { type AsOf, AsOfSheet } from "./AsOfSheet";
import { CoreCard } from "./CoreScreen";
import { FactCards } from "./FactCards";
import { EVERYONE, Subjects } from "./Subjects";
import "./facts.css";

export function FactsTab({ overview }: { overview: Live<Overview> }) {
  return <Loaded live={overview}>{(data) => <Facts overview={data} />}</Loaded>;
}

function Facts({ overview: { subjects, inbox } }: { overview: Overview }) {
  const text = memoryText().facts;
  const { calls } = useMemory();
  const [chosen, choose] = useState<string>();
  const [asOf, setAsOf] = useState<AsOf>("now");
  const [sheet, setSheet] = useState<"add" | "asOf">();
  const close = () => setSheet(undefined);

  // Beyond one page, everyone's cards would come round again and again.
  const fitsAPage = subjects.reduce((sum, { facts }) => sum + facts, 0) <= FACTS_A_PAGE;
  const isKnown = chosen === EVERYONE || subjects.some(({ subject }) => subject === chosen);
  const subject = (isKnown ? chosen : !fitsAPage && subjects[0]?.subject) || EVERYONE;
  const moment = typeof asOf === "object" ? endOf(asOf.day) : undefined;
  const filter = { subject: subject || undefined, as_of: moment, all_times: asOf === "always" };
  return (
    <>
      {inbox > 0 && <InboxCall waiting={inbox} />}
      {subjects.length > 0 && <CoreCard />}
      <div class="toolbar">
        <Button small primary={asOf !== "now"} onClick={() => setSheet("asOf")}>
          <CalendarDays size={16} />
          {moment ? text.asOf(formatDay(moment)) : text[asOf === "now" ? "now" : "always"]}
          <ChevronDown size={14} />
        </Button>
        <Button small onClick={() => setSheet("add")}>
          <Plus size={16} />
          {text.add}
        </Button>
      </div>
      {subjects.length > 1 && <Subjects subjects={subjects} chosen={subject} onChoose={choose} />}
      <Paged
        key={JSON.stringify(filter)}
        load={(cursor) => calls.facts(filter, cursor)}
        empty={<NoFacts then={!!moment} />}
      >
        {(_, pages) => pages.map((facts, index) => <FactCards key={index} facts={facts} />)}
      </Paged>
      {sheet === "add" && <AddFactSheet subject={subject || "user"} onClose={close} />}
      {sheet === "asOf" && <AsOfSheet asOf={asOf} onChoose={setAsOf} onClose={close} />}
    </>
  );
}

function InboxCall({ waiting }: { waiting: number }) {
  const { slug } = useMemory();
  return (
    <button type="button" class="inbox-call" onClick={() => go(memoryPath(slug, "inbox"))}>
      <Inbox size={18} />
      <span>{memoryText().inbox.waiting(waiting)}</span>
      <ChevronRight size={18} />
    </button>
  );
}

function NoFacts({ then }: { then: boolean }) {
  const text = memoryText().facts;
  const { name } = useMemory().companion;
  if (then) {
    return (
      <State picture={<CalendarDays size={32} />} title={text.noneThen} text={text.tryLater} />
    );
  }
  return (
    <>
      <State picture={<BookHeart size={32} />} title={text.none} text={text.noneText(name)} />
      <SampleOffer />
    </>
  );
}
