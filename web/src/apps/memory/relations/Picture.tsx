import { useId } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { go } from "../../../shell/route";
import { useMemory } from "../context";
import { storyPath } from "../paths";
import { typeName } from "../ThingWords";
import { endsOf } from "../types";
import type { Cell, Cluster } from "./layout";

// Down in pixels and across in percent, so that text keeps its size on a narrow phone.
const NODE_HEIGHT = 62;
const ROW_HEIGHT = 126;
const SURE = 0.6;

/** Where a line leaves `cell` on its way to `other`. */
function port(cell: Cell, other: Cell): { x: number; y: number } {
  const y = cell.row * ROW_HEIGHT + (other.row > cell.row ? NODE_HEIGHT + 3 : -3);
  if (cell.side === other.side) return { x: 50 + cell.side * 37, y };
  return { x: 50 + (cell.side ? cell.side * 26 : other.side * 10), y };
}

/** One cluster: lines in SVG, and over them buttons, whose text the browser can wrap. */
export function Picture({ cluster: { nodes, edges } }: { cluster: Cluster }) {
  const { slug } = useMemory();
  const arrow = useId();
  const height = Math.max(...nodes.map((node) => node.row)) * ROW_HEIGHT + NODE_HEIGHT;
  const middleWidth = nodes.length === 2 ? "80%" : "46%";
  const lines = edges.map(({ relation, from, to }) => ({
    relation,
    start: port(from, to),
    end: port(to, from),
    isAtEdge: from.side !== 0 && from.side === to.side,
  }));
  return (
    <div class="card">
      <div class="picture" style={{ height: `${height}px` }}>
        <svg width="100%" height={height} aria-hidden="true">
          <marker
            id={arrow}
            viewBox="0 0 8 8"
            refX="7"
            refY="4"
            markerWidth="6"
            markerHeight="6"
            orient="auto"
          >
            <path d="M1 1 7 4 1 7" />
          </marker>
          {lines.map(({ relation, start, end }) => (
            <line
              key={relation.id}
              class={relation.confidence < SURE ? "unsure" : undefined}
              x1={`${start.x}%`}
              y1={start.y}
              x2={`${end.x}%`}
              y2={end.y}
              marker-end={`url(#${arrow})`}
            />
          ))}
        </svg>
        {nodes.map(({ end, row, side }) => (
          <button
            key={`${row} ${side}`}
            type="button"
            class={`picture-node of-${end.kind}`}
            style={{
              top: `${row * ROW_HEIGHT}px`,
              left: `${50 + side * 26}%`,
              width: side ? "48%" : middleWidth,
              height: `${NODE_HEIGHT}px`,
            }}
            onClick={() => go(storyPath(slug, end))}
          >
            <span class="thing-text">{end.text}</span>
          </button>
        ))}
        {lines.map(({ relation, start, end, isAtEdge }) => (
          <button
            key={relation.id}
            type="button"
            class="picture-edge"
            style={{
              top: `${(start.y + end.y) / 2}px`,
              left: `${(start.x + end.x) / 2}%`,
              maxWidth: isAtEdge ? "26%" : "34%",
            }}
            aria-label={memoryText().relations.sentence(
              endsOf(relation)[0].text,
              typeName(relation.type),
              endsOf(relation)[1].text,
            )}
            onClick={() => go(storyPath(slug, relation))}
          >
            <span class="truncate">{typeName(relation.type)}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
