import "./badge.css";

export const shortCount = (count: number) => (count > 99 ? "99+" : String(count));

/** A count that asks for attention. `says` words it for a screen reader. */
export function Badge({ count, says }: { count: number; says: (count: string) => string }) {
  if (count === 0) return null;
  return (
    <span class="count-badge" role="img" aria-label={says(shortCount(count))}>
      {shortCount(count)}
    </span>
  );
}
