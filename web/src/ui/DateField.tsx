import type { Signal } from "@preact/signals";
import { useId } from "preact/hooks";

interface Props {
  label: string;
  value: Signal<string>;
  time?: boolean;
  required?: boolean;
  /** The earliest day allowed. */
  min?: string;
}

/** The device's own picker for a day or a time of day, held to the years the server takes. */
export function DateField({ label, value, time, required, min }: Props) {
  const id = useId();
  const shared = {
    id,
    class: "input",
    required,
    value: value.value,
    onInput: (event: Event) => {
      value.value = (event.currentTarget as HTMLInputElement).value;
    },
  };
  return (
    <div class="field stack tight">
      <label class="field-label" for={id}>
        {label}
      </label>
      {time ? (
        <input type="time" {...shared} />
      ) : (
        <input type="date" min={min || "1900-01-02"} max="2999-12-30" {...shared} />
      )}
    </div>
  );
}
