import { AlarmClock, ChevronRight } from "lucide-preact";
import type { Message } from "../../api/types";
import { formatBriefly } from "../../i18n/format";
import { reminderText } from "../../i18n/reminders";
import type { Chat } from "../chat/chat";
import { ReminderWords } from "./ReminderWords";
import { timeOf } from "./words";

interface Props {
  chat: Chat;
  message: Message;
}

const opener =
  ({ chat, message }: Props) =>
  () => {
    chat.reminding.value = message.id;
  };

/** The time that was really stored. It is the app that speaks here, and not the companion. */
export function ReminderCard(props: Props) {
  const { id, order, reminder } = props.message;
  if (!reminder) return null;
  return (
    <div class="reminder-place" data-id={id} data-order={order} tabIndex={-1}>
      {reminder.text ? (
        <button type="button" class="reminder-card" onClick={opener(props)}>
          <ReminderWords reminder={reminder} />
          <ChevronRight size={16} />
        </button>
      ) : (
        <div class="reminder-card">
          <ReminderWords reminder={reminder} />
        </div>
      )}
    </div>
  );
}

/** Under the bubble that delivered a reminder. */
export function DeliveryLine(props: Props) {
  const text = reminderText();
  const { reminder } = props.message;
  const stands = reminder?.state === "waiting" || reminder?.state === "done";
  if (!reminder || !(stands || reminder.late_for)) return null;
  return (
    <div class="small-print of-companion delivery">
      <p>
        {reminder.late_for && <span>{text.late(formatBriefly(new Date(reminder.late_for)))}</span>}
        {stands && (
          <button type="button" class="again" onClick={opener(props)}>
            <span>
              <AlarmClock size={14} />
              {reminder.snoozed ? text.snoozedUntil(timeOf(reminder)) : text.snooze}
            </span>
          </button>
        )}
      </p>
    </div>
  );
}
