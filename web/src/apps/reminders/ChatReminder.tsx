import { useLayoutEffect } from "preact/hooks";
import { go } from "../../shell/route";
import type { Chat } from "../chat/chat";
import { ReminderSheet } from "./ReminderSheet";

/** The sheet of the reminder that a message shows. It goes when the reminder's words go. */
export function ChatReminder({ chat, onClose }: { chat: Chat; onClose: () => void }) {
  const message = chat.history.find(chat.reminding.value);
  const reminder = message?.reminder?.text ? message.reminder : undefined;
  useLayoutEffect(() => {
    if (!reminder) onClose();
  }, [reminder]);
  if (!reminder) return null;
  return (
    <ReminderSheet
      reminder={reminder}
      delivered={message?.kind !== "notice"}
      onAll={() => go(`/reminders/${chat.slug}`)}
      onClose={onClose}
    />
  );
}
