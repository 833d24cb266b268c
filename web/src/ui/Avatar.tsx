import "./avatar.css";

const OTHER_TINTS = 4;

/** The app's own colour is the default companion's alone. */
function tintOf(slug: string): number {
  if (slug === "default") return 0;
  return 1 + ([...slug].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % OTHER_TINTS);
}

/** The name's first letter, on a tint that the slug keeps the same through renames. */
export function Avatar(props: { name: string; slug: string; size?: "small" | "large" }) {
  return (
    <span
      class={`avatar tint-${tintOf(props.slug)} ${props.size ?? ""}`}
      data-letter={[...props.name.trim()][0]?.toUpperCase()}
      aria-hidden="true"
    />
  );
}
