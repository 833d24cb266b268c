import { ChevronRight, CornerDownRight } from "lucide-preact";
import { go } from "../../../shell/route";
import { useMemory } from "../context";
import { storyPath } from "../paths";
import { standingOf, typeName } from "../ThingWords";
import { endsOf, type Relation } from "../types";
import "./relations.css";

export function RelationList({ relations }: { relations: Relation[] }) {
  const { slug } = useMemory();
  return (
    <ul class="rows entries">
      {relations.map((relation) => (
        <li key={relation.id}>
          <button type="button" class="row" onClick={() => go(storyPath(slug, relation))}>
            <span class="thing-words relation-line">
              <span class="thing-text">{endsOf(relation)[0].text}</span>
              <span class="relation-type">
                <CornerDownRight size={14} />
                {typeName(relation.type)}
                {standingOf(relation) && <span class="thing-tag">{standingOf(relation)}</span>}
              </span>
              <span class="thing-text">{endsOf(relation)[1].text}</span>
            </span>
            <ChevronRight size={18} />
          </button>
        </li>
      ))}
    </ul>
  );
}
