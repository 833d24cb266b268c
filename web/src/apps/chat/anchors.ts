// Older Safari has no scroll anchoring, so we do it for every browser, with these measurements.

/** A message in view, and where it lay in the scrolled content. */
export interface Anchor {
  row: HTMLElement;
  top: number;
}

const rowsOf = (view: HTMLElement) => [...view.querySelectorAll<HTMLElement>("[data-order]")];

export const orderOf = (row: HTMLElement) => row.dataset.order ?? "";

export function anchorsInView(view: HTMLElement): Anchor[] {
  const [from, to] = [view.scrollTop, view.scrollTop + view.clientHeight];
  return rowsOf(view)
    .map((row) => ({ row, top: row.offsetTop }))
    .filter(({ row, top }) => top < to && top + row.offsetHeight > from);
}

/** How far the anchors have moved, by the first that is left; undefined when none is. */
export function shiftOf(anchors: Anchor[]): number | undefined {
  const left = anchors.find(({ row }) => row.isConnected);
  return left && left.row.offsetTop - left.top;
}

/** The message at this place, or else the nearest. */
export function rowAt(view: HTMLElement, order: string): HTMLElement | undefined {
  const rows = rowsOf(view);
  return rows.find((row) => orderOf(row) >= order) ?? rows.at(-1);
}
