import type { ComponentChildren } from "preact";
import "./tick.css";

interface Props {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

/** A checkbox, of which the whole label can be tapped. */
export function Tick({ checked, onChange, children }: Props) {
  return (
    <label class="tick-box">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}
