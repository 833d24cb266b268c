import { CheckCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { Button } from "../../../ui/Button";
import { State } from "../../../ui/State";
import { ActionButton } from "../ActionButton";
import { useMemory } from "../context";
import { MemoryScreen } from "../MemoryScreen";
import { Paged } from "../Paged";
import type { Candidate } from "../types";
import { CandidateCard } from "./CandidateCard";
import { ReviewAllSheet } from "./ReviewAllSheet";
import { useReview, type Verdict } from "./useReview";
import "./review.css";

export function InboxScreen() {
  const text = memoryText().inbox;
  const { companion, calls } = useMemory();
  const empty = (
    <State
      picture={<CheckCheck size={32} />}
      title={text.none}
      text={text.noneText(companion.name)}
    />
  );
  return (
    <MemoryScreen title={text.title}>
      <Paged load={calls.inbox} empty={empty}>
        {(candidates) => <Candidates candidates={candidates} />}
      </Paged>
    </MemoryScreen>
  );
}

function Candidates({ candidates }: { candidates: Candidate[] }) {
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const ticked = candidates.map(({ thing }) => thing.id).filter((id) => ticks[id]);
  return (
    <>
      <ul class="stack candidates">
        {candidates.map(({ thing, against }) => (
          <CandidateCard
            key={thing.id}
            thing={thing}
            against={against}
            ticked={!!ticks[thing.id]}
            onTick={(is) => setTicks({ ...ticks, [thing.id]: is })}
          />
        ))}
      </ul>
      {ticked.length > 0 ? <ReviewTicked ids={ticked} /> : candidates.length > 1 && <ReviewAll />}
    </>
  );
}

function ReviewTicked({ ids }: { ids: string[] }) {
  const text = memoryText().inbox;
  const review = useReview();
  return (
    <div class="buttons foot-bar">
      <ActionButton large action={() => review("reject", ids)}>
        {text.some.reject(ids.length)}
      </ActionButton>
      <ActionButton large primary action={() => review("accept", ids)}>
        {text.some.accept(ids.length)}
      </ActionButton>
    </div>
  );
}

function ReviewAll() {
  const text = memoryText().inbox;
  const [verdict, setVerdict] = useState<Verdict>();
  return (
    <div class="buttons foot-bar">
      <Button onClick={() => setVerdict("reject")}>{text.all.reject}</Button>
      <Button onClick={() => setVerdict("accept")}>{text.all.accept}</Button>
      {verdict && <ReviewAllSheet verdict={verdict} onClose={() => setVerdict(undefined)} />}
    </div>
  );
}
