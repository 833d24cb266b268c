import { useEffect, useState } from "preact/hooks";
import { asProblem } from "../../../api/problem";
import { explain } from "../../../i18n";
import { characterText } from "../../../i18n/character";
import { classes } from "../../../ui/classes";
import { toast } from "../../../ui/Toast";
import { type Line, saveEntry } from "./calls";
import "../../../ui/switch.css";

export const titleOf = (line: Line) =>
  line.label || line.keys.join(", ") || line.excerpt || characterText().untitled;

export function LoreRow({ slug, line, onOpen }: { slug: string; line: Line; onOpen: () => void }) {
  const text = characterText();
  const [on, setOn] = useState(line.enabled);
  useEffect(() => setOn(line.enabled), [line.enabled]);
  function turn(enabled: boolean): void {
    setOn(enabled);
    saveEntry(slug, line.id, { enabled }).catch((error) => {
      setOn(!enabled);
      toast(explain(asProblem(error)));
    });
  }
  const title = titleOf(line);
  const keys = line.keys.length === 0 ? text.noKeys : line.label && line.keys.join(", ");
  const when = line.constant ? text.always : keys;
  return (
    <div class={classes("lore-row", { off: !on })}>
      <button type="button" class="row" onClick={onOpen}>
        <span class="row-text">
          <span class="truncate">{title}</span>
          {when && <span class="lore-when truncate">{when}</span>}
          {title !== line.excerpt && <span class="hint truncate">{line.excerpt}</span>}
        </span>
      </button>
      <label class="switch">
        <input
          type="checkbox"
          role="switch"
          aria-label={text.use(title)}
          checked={on}
          aria-checked={on}
          onChange={(event) => turn(event.currentTarget.checked)}
        />
      </label>
    </div>
  );
}
