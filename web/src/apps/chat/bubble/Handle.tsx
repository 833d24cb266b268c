import type { Message } from "../../../api/types";
import { t } from "../../../i18n";
import type { Selection } from "../selection";
import "./handle.css";

export interface Handling {
  onMenu: (id: string) => void;
  selection: Selection | null;
}

export const bubbleId = (id: string) => `message/${id}`;

const STEPS: Record<string, number | undefined> = { ArrowUp: -1, ArrowDown: 1 };

/** Tab stops at one message, and the arrow keys lead to the others. */
function onKeyDown(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const handle = event.currentTarget as HTMLElement;
  const all = [...(handle.closest("[role=log]")?.querySelectorAll<HTMLElement>(".handle") ?? [])];
  all[all.indexOf(handle) + step]?.focus();
}

/** A message's control: the button of its menu, or its tick while messages are being selected. */
export function Handle(props: Handling & { message: Message; tabStop: boolean }) {
  const { message, selection } = props;
  const keyboard = { tabIndex: props.tabStop ? 0 : -1, onKeyDown };
  if (selection) {
    return (
      <input
        {...keyboard}
        type="checkbox"
        class="handle cover tick"
        aria-labelledby={bubbleId(message.id)}
        checked={selection.ticked.value.has(message.id)}
        onClick={(event) => {
          // A range may end on a message that is ticked already, or fail.
          event.currentTarget.checked = selection.ticked.value.has(message.id);
          void selection.tick(message, event.shiftKey);
        }}
      />
    );
  }
  return (
    <button
      {...keyboard}
      type="button"
      class="handle more-actions"
      aria-label={t().actions.open}
      aria-describedby={bubbleId(message.id)}
      aria-haspopup="dialog"
      onClick={() => props.onMenu(message.id)}
    />
  );
}
