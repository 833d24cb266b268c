import type { ComponentChildren } from "preact";
import { asProblem } from "../../api/problem";
import { explainInMemory } from "../../i18n/memory";
import { Button } from "../../ui/Button";
import { toast } from "../../ui/Toast";
import { useAction } from "../../ui/useAction";

/** For an action in a list, where a notice would have no place and its row may soon be gone. */
export async function orToast(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    toast(explainInMemory(asProblem(error)));
  }
}

interface Props {
  action: () => Promise<unknown>;
  primary?: boolean;
  large?: boolean;
  children: ComponentChildren;
}

export function ActionButton({ action, primary, large, children }: Props) {
  const { busy, run } = useAction(() => orToast(action));
  return (
    <Button small={!large} primary={primary} disabled={busy} onClick={run}>
      {children}
    </Button>
  );
}
