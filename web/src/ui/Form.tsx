import type { Signal } from "@preact/signals";
import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";
import { classes } from "./classes";

interface FormProps {
  onSubmit: () => void;
  onEdit?: () => void;
  children: ComponentChildren;
}

export function Form(props: FormProps) {
  const submit = (event: Event) => {
    event.preventDefault();
    props.onSubmit();
  };
  return (
    <form class="stack" onSubmit={submit} onInput={props.onEdit}>
      {props.children}
    </form>
  );
}

interface Labelled {
  label: string;
  hint?: string;
}

type Control = (link: {
  id: string;
  class: string;
  "aria-describedby"?: string;
}) => ComponentChildren;

function Field({ label, hint, children }: Labelled & { children: Control }) {
  const id = useId();
  return (
    <div class="field stack tight">
      <label class="field-label" for={id}>
        {label}
      </label>
      {children({ id, class: "input", "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <p class="hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

type TextProps = Labelled &
  Pick<
    InputHTMLAttributes,
    | "autocomplete"
    | "readOnly"
    | "required"
    | "placeholder"
    | "minLength"
    | "maxLength"
    | "min"
    | "max"
    | "step"
  > & {
    value: Signal<string>;
    type?: "text" | "password" | "url" | "number";
    /** For addresses and names that a phone must not "correct". */
    verbatim?: boolean;
  };

export function TextField({ label, hint, value, verbatim, ...rest }: TextProps) {
  const exact = verbatim && { autocapitalize: "off", autocorrect: "off", spellcheck: false };
  const attributes = { autocomplete: "off", ...exact, ...rest } as InputHTMLAttributes;
  return (
    <Field label={label} hint={hint}>
      {(link) => (
        <input
          {...attributes}
          {...link}
          value={value.value}
          onInput={(event) => {
            value.value = event.currentTarget.value;
          }}
        />
      )}
    </Field>
  );
}

export function TextArea(
  props: Labelled & { value: Signal<string>; placeholder: string; required?: boolean },
) {
  return (
    <Field label={props.label} hint={props.hint}>
      {(link) => (
        <textarea
          {...link}
          rows={10}
          required={props.required}
          placeholder={props.placeholder}
          value={props.value.value}
          onInput={(event) => {
            props.value.value = event.currentTarget.value;
          }}
        />
      )}
    </Field>
  );
}

interface Choice<T> extends Labelled {
  value: T;
  options: [value: T, text: string][];
  onChange: (value: T) => void;
}

export function Select({ label, hint, value, options, onChange }: Choice<string>) {
  return (
    <Field label={label} hint={hint}>
      {(link) => (
        <select {...link} value={value} onInput={(event) => onChange(event.currentTarget.value)}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** `onPress` hears also of the option that is chosen already. */
export function Segments<T extends string>(props: Choice<T> & { onPress?: (option: T) => void }) {
  const { label, value, options, onChange, onPress } = props;
  const name = useId();
  return (
    <fieldset>
      <legend class="field-label">{label}</legend>
      <div class="segments">
        {options.map(([option, text]) => (
          <label key={option} class={classes("", { chosen: option === value })}>
            <input
              class="cover"
              type="radio"
              name={name}
              checked={option === value}
              onInput={() => onChange(option)}
              onClick={() => onPress?.(option)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function More(props: { label: string; open?: boolean; children: ComponentChildren }) {
  return (
    <details class="more" open={props.open}>
      <summary>{props.label}</summary>
      <div class="stack">{props.children}</div>
    </details>
  );
}
