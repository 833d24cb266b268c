import { pictureUrl } from "../shell/look";
import "./avatar.css";

const OTHER_TINTS = 4;

/** The app's own colour is the default companion's alone. */
function tintOf(slug: string): number {
  if (slug === "default") return 0;
  return 1 + ([...slug].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % OTHER_TINTS);
}

interface Props {
  name: string;
  slug: string;
  size?: "small" | "large";
  /** The id of a picture. */
  picture?: string | null;
}

/** A picture, or the name's first letter on a tint that the slug keeps the same through renames. */
export function Avatar({ name, slug, size, picture }: Props) {
  return (
    <span
      class={`avatar tint-${tintOf(slug)} ${size ?? ""}`}
      data-letter={[...name.trim()][0]?.toUpperCase()}
      aria-hidden="true"
    >
      {picture && <img src={pictureUrl(picture, "thumb")} alt="" draggable={false} />}
    </span>
  );
}
