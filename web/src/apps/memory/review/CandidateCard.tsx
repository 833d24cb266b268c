import { useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { go } from "../../../shell/route";
import { Button } from "../../../ui/Button";
import { Tick } from "../../../ui/Tick";
import { ActionButton } from "../ActionButton";
import { useMemory } from "../context";
import { EditSheet } from "../forms/EditSheet";
import { storyPath } from "../paths";
import { ThingWords } from "../ThingWords";
import type { Candidate, Fact } from "../types";
import { useReview } from "./useReview";

type Props = Candidate & { ticked: boolean; onTick: (ticked: boolean) => void };

export function CandidateCard({ thing, against, ticked, onTick }: Props) {
  const { inbox: text, story } = memoryText();
  const { slug, companion } = useMemory();
  const review = useReview();
  const [editing, setEditing] = useState(false);
  const wordsAgainst = ({ label, value }: Fact) =>
    thing.kind === "fact" && thing.label === label ? value : `${label} · ${value}`;
  return (
    <li class="card candidate">
      <Tick checked={ticked} onChange={onTick}>
        <ThingWords thing={thing} untagged />
      </Tick>
      <div class="candidate-why">
        <p>{text.doubts[thing.doubt ?? "unsure"](companion.name)}</p>
        {against.length > 0 && (
          <p>
            {text.wouldEnd}
            <strong>{against.map(wordsAgainst).join(" / ")}</strong>
          </p>
        )}
      </div>
      <div class="buttons">
        <ActionButton primary action={() => review("accept", [thing.id])}>
          {text.accept}
        </ActionButton>
        <Button small onClick={() => setEditing(true)}>
          {story.edit}
        </Button>
        <ActionButton action={() => review("reject", [thing.id])}>{text.reject}</ActionButton>
        <button type="button" class="text-button" onClick={() => go(storyPath(slug, thing))}>
          {text.details}
        </button>
      </div>
      {editing && <EditSheet thing={thing} onClose={() => setEditing(false)} />}
    </li>
  );
}
