// Older Safari has no scroll anchoring, so we do it for every browser, with these measurements.

/** A message in view, and where it lay in the scrolled content. */
export interface Anchor {
  row: HTMLElement;
  top: number;
}

const rowsOf = (view: HTMLElement) => [...view.querySelectorAll<HTMLElement>("[data-order]")];

export const orderOf = (row: HTMLElement) => row.dataset.order ?? "";

/** Found by halving, as this runs at every scroll event. */
export function anchorsInView(view: HTMLElement): Anchor[] {
  const [from, to] = [view.scrollTop, view.scrollTop + view.clientHeight];
  const rows = rowsOf(view);
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const row = rows[middle] as HTMLElement;
    if (row.offsetTop + row.offsetHeight > from) high = middle;
    else low = middle + 1;
  }
  const anchors: Anchor[] = [];
  for (const row of rows.slice(low)) {
    const top = row.offsetTop;
    if (top >= to) break;
    anchors.push({ row, top });
  }
  return anchors;
}

/**
 * How far the anchors have moved; undefined when none is left. It goes by the one that began
 * nearest the top of the view, so a row that is mostly above it may change its height unnoticed.
 */
export function shiftOf(anchors: Anchor[], scrollTop: number): number | undefined {
  const distance = ({ top }: Anchor) => Math.abs(top - scrollTop);
  const left = anchors.filter(({ row }) => row.isConnected);
  const [nearest] = left.sort((a, b) => distance(a) - distance(b));
  return nearest && nearest.row.offsetTop - nearest.top;
}

/** The message at this place, or else the nearest. */
export function rowAt(view: HTMLElement, order: string): HTMLElement | undefined {
  const rows = rowsOf(view);
  return rows.find((row) => orderOf(row) >= order) ?? rows.at(-1);
}
