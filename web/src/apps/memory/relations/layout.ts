/**
 * Lays relations out on a lattice that is two things wide, like the five on a die repeated:
 *
 *     o   o      Lines join only neighbours, so none crosses another or runs beneath a thing,
 *       o        and each has room for its name. A free layout cannot promise that on a phone.
 *     o   o      What does not fit starts another cluster, where its ends are drawn again.
 */

import { type End, endsOf, type Relation } from "../types";

export interface Cell {
  row: number;
  /** Left, middle or right: -1, 0 or 1. */
  side: number;
}

export interface Cluster {
  nodes: (Cell & { end: End })[];
  edges: { relation: Relation; from: Cell; to: Cell }[];
}

function neighboursOf({ row, side }: Cell): Cell[] {
  if (side === 0)
    return [1, -1].flatMap((by) => [-1, 1].map((to) => ({ row: row + by, side: to })));
  return [
    { row: row + 1, side: 0 },
    { row: row - 1, side: 0 },
    { row: row + 2, side },
    { row: row - 2, side },
  ];
}

const isSame = (a: Cell, b: Cell) => a.row === b.row && a.side === b.side;

function busiestEnd(relations: Relation[]): End {
  const ends = relations.flatMap((relation) => relation.ends);
  const degree = (end: End) => ends.filter((other) => other.id === end.id).length;
  return ends.reduce((best, end) => (degree(end) > degree(best) ? end : best));
}

/** Grows a cluster outwards from the busiest thing, and takes what it draws out of `left`. */
function grow(left: Set<Relation>): Cluster {
  const nodes: Cluster["nodes"] = [{ end: busiestEnd([...left]), row: 0, side: 0 }];
  const edges: Cluster["edges"] = [];
  const areJoined = (a: Cell, b: Cell) =>
    edges.some(({ from, to }) => (from === a && to === b) || (from === b && to === a));

  function placeBeside(node: Cell, end: End): Cell | undefined {
    const around = neighboursOf(node);
    const placed = nodes.find((other) => other !== node && other.end.id === end.id);
    if (placed) {
      const fits = around.some((cell) => isSame(cell, placed)) && !areJoined(node, placed);
      return fits ? placed : undefined;
    }
    const free = around.find((cell) => !nodes.some((other) => isSame(cell, other)));
    if (free) nodes.push({ ...free, end });
    return free && nodes.at(-1);
  }

  // The loop also reaches the nodes that it adds.
  for (const node of nodes) {
    for (const relation of left) {
      const [from, to] = endsOf(relation);
      const isOutward = from.id === node.end.id;
      if (!isOutward && to.id !== node.end.id) continue;
      const other = placeBeside(node, isOutward ? to : from);
      if (!other) continue;
      edges.push(
        isOutward ? { relation, from: node, to: other } : { relation, from: other, to: node },
      );
      left.delete(relation);
    }
  }
  // A lone pair needs no lattice, and stands upright in the middle.
  if (nodes.length === 2) for (const node of nodes) node.side = 0;
  const top = Math.min(...nodes.map((node) => node.row));
  for (const node of nodes) node.row -= top;
  return { nodes, edges };
}

export function layOut(relations: Relation[]): Cluster[] {
  const left = new Set(relations);
  const clusters: Cluster[] = [];
  while (left.size > 0) clusters.push(grow(left));
  return clusters;
}
