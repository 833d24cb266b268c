import { Waypoints } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { Segments } from "../../../ui/Form";
import { State } from "../../../ui/State";
import { useMemory } from "../context";
import { Paged } from "../Paged";
import type { Relation } from "../types";
import { layOut } from "./layout";
import { Picture } from "./Picture";
import { RelationList } from "./RelationList";
import "./relations.css";

export function RelationsTab() {
  const text = memoryText().relations;
  const { calls } = useMemory();
  const [view, setView] = useState<"picture" | "list">("picture");
  const empty = <State picture={<Waypoints size={32} />} title={text.none} text={text.noneText} />;
  return (
    <Paged load={calls.relations} empty={empty}>
      {(relations, pages) => (
        <>
          <div class="relation-views">
            <Segments
              label={text.view}
              value={view}
              options={[
                ["picture", text.picture],
                ["list", text.list],
              ]}
              onChange={setView}
            />
          </div>
          {view === "list" ? (
            <RelationList relations={relations} />
          ) : (
            // Page by page, so that loading more moves nothing that is already drawn.
            pages.map((page, index) => <Pictures key={index} relations={page} />)
          )}
        </>
      )}
    </Paged>
  );
}

function Pictures({ relations }: { relations: Relation[] }) {
  const clusters = useMemo(() => layOut(relations), [relations]);
  return (
    <>
      {clusters.map((cluster) => (
        <Picture key={cluster.edges[0]?.relation.id} cluster={cluster} />
      ))}
    </>
  );
}
