import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { classes } from "../../../ui/classes";
import "./look.css";

interface Props {
  kind: "theme" | "wallpaper" | "background";
  label: string;
  /** The title of each preset, by its name. */
  titles: Record<string, string>;
  value?: string;
  onChange: (name: string) => void;
  /** One more swatch, at the end. */
  children?: ComponentChildren;
}

export function Swatches({ kind, label, titles, value, onChange, children }: Props) {
  const group = useId();
  return (
    <fieldset>
      <legend class="field-label">{label}</legend>
      <div class={`swatches of-${kind}`}>
        {Object.entries(titles).map(([name, title]) => (
          <label key={name} class={classes("swatch", { chosen: name === value })}>
            <span class={`swatch-face ${kind}-${name}`} />
            {title}
            <input
              class="cover"
              type="radio"
              name={group}
              checked={name === value}
              onInput={() => onChange(name)}
            />
          </label>
        ))}
        {children}
      </div>
    </fieldset>
  );
}
