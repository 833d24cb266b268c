import { Pin } from "lucide-preact";
import { memoryText } from "../../../i18n/memory";
import { thingText } from "../../../i18n/things";
import { go } from "../../../shell/route";
import { useMemory } from "../context";
import { groupBy } from "../groups";
import { Section } from "../MemoryScreen";
import { useNames } from "../names";
import { storyPath } from "../paths";
import { standingOf } from "../ThingWords";
import type { Fact } from "../types";

const weightOf = (fact: Fact) => (fact.pinned ? 10 : 0) + fact.importance;

/** A card for each subject, the user first, and on it what matters most first. */
export function FactCards({ facts }: { facts: Fact[] }) {
  const nameOf = useNames();
  const isUser = (fact: Fact) => Number(fact.subject === "user");
  const sorted = [...facts].sort((a, b) => isUser(b) - isUser(a) || weightOf(b) - weightOf(a));
  const text = memoryText().facts;
  return (
    <>
      {groupBy(sorted, (fact) => fact.subject).map(([subject, about]) => (
        <Section
          key={subject}
          title={subject === "user" ? text.aboutYou : text.about(nameOf(subject))}
        >
          <dl class="rows fact-card">
            {groupBy(about, (fact) => fact.label).map(([label, values]) => (
              <div key={label}>
                <dt>{label}</dt>
                {values.map((fact) => (
                  <Value key={fact.id} fact={fact} />
                ))}
              </div>
            ))}
          </dl>
        </Section>
      ))}
    </>
  );
}

function Value({ fact }: { fact: Fact }) {
  const { slug } = useMemory();
  const standing = standingOf(fact);
  return (
    <dd>
      <button type="button" onClick={() => go(storyPath(slug, fact))}>
        <span class="thing-text">{fact.value}</span>
        {standing && <span class="thing-tag">{standing}</span>}
        {fact.pinned && <Pin size={15} role="img" aria-label={thingText().pinned} />}
      </button>
    </dd>
  );
}
