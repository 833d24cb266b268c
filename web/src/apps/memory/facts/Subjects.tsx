import { formatNumber } from "../../../i18n/format";
import { memoryText } from "../../../i18n/memory";
import { useNames } from "../names";
import type { Overview } from "../types";

export const EVERYONE = "";

interface Props {
  subjects: Overview["subjects"];
  chosen: string;
  onChoose: (subject: string) => void;
}

export function Subjects({ subjects, chosen, onChoose }: Props) {
  const text = memoryText().facts;
  const nameOf = useNames();
  return (
    <fieldset class="subjects" aria-label={text.subjects}>
      {[{ subject: EVERYONE, facts: 0 }, ...subjects].map(({ subject, facts }) => (
        <button
          key={subject}
          type="button"
          aria-pressed={subject === chosen}
          onClick={() => onChoose(subject)}
        >
          <span class="truncate">{subject === EVERYONE ? text.everyone : nameOf(subject)}</span>
          {facts > 0 && <small>{formatNumber(facts)}</small>}
        </button>
      ))}
    </fieldset>
  );
}
