import "./avatar.css";

const TINTS = 5;

/** The name's first letter, on a tint that `seed` keeps the same through renames. */
export function Avatar(props: { name: string; seed: string; size?: "small" | "large" }) {
  const tint = [...props.seed].reduce((sum, letter) => sum + letter.charCodeAt(0), 4) % TINTS;
  return (
    <span
      class={`avatar tint-${tint} ${props.size ?? ""}`}
      data-letter={[...props.name.trim()][0]?.toUpperCase()}
      aria-hidden="true"
    />
  );
}
