import { ChevronRight } from "lucide-preact";
import { go } from "../../shell/route";
import { storyPath } from "./paths";
import { ThingWords } from "./ThingWords";
import type { Thing } from "./types";
import "../../ui/rows.css";

/** A remembered thing that opens its story. Lines belong in a `.rows` element. */
export function ThingLine(props: { slug: string; thing: Thing; bare?: boolean }) {
  return (
    <button type="button" class="row" onClick={() => go(storyPath(props.slug, props.thing))}>
      <ThingWords thing={props.thing} bare={props.bare} />
      <ChevronRight size={18} />
    </button>
  );
}
