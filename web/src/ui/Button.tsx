import type { ComponentChildren } from "preact";
import { classes } from "./classes";
import { Spinner } from "./Progress";

interface Props {
  children: ComponentChildren;
  onClick?: () => void;
  submit?: boolean;
  primary?: boolean;
  small?: boolean;
  busy?: boolean;
  disabled?: boolean;
}

export function Button({ children, onClick, submit, primary, small, busy, disabled }: Props) {
  return (
    <button
      type={submit ? "submit" : "button"}
      class={classes("button", { primary, small })}
      disabled={disabled || busy}
      onClick={() => onClick?.()}
    >
      {busy && <Spinner />}
      {children}
    </button>
  );
}
