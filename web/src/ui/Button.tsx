import type { ComponentChildren } from "preact";
import { classes } from "./classes";
import { Spinner } from "./Progress";

interface Props {
  children: ComponentChildren;
  onClick?: () => void;
  submit?: boolean;
  primary?: boolean;
  /** For what cannot be undone. */
  danger?: boolean;
  small?: boolean;
  busy?: boolean;
  disabled?: boolean;
}

export function Button(props: Props) {
  const { children, onClick, submit, primary, danger, small, busy, disabled } = props;
  return (
    <button
      type={submit ? "submit" : "button"}
      class={classes("button", { primary, danger, small })}
      disabled={disabled || busy}
      onClick={() => onClick?.()}
    >
      {busy && <Spinner />}
      {children}
    </button>
  );
}
