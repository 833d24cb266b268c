import { answer, api, ofCompanion } from "../../../api/client";
import { asProblem } from "../../../api/problem";
import { explain, t } from "../../../i18n";
import { reminderText } from "../../../i18n/reminders";
import { toast } from "../../../ui/Toast";
import type { Chat } from "../chat";

export async function trashMessages(chat: Chat, messages: string[]): Promise<void> {
  const request = { ...ofCompanion(chat.slug), body: { messages } };
  async function undo(): Promise<void> {
    try {
      await answer(api.POST("/api/companions/{slug}/restore", request));
      chat.removed([]);
    } catch (error) {
      toast(explain(asProblem(error)), { label: t().common.tryAgain, run: undo });
    }
  }
  const counts = await answer(api.POST("/api/companions/{slug}/trash", request));
  chat.removed(messages);
  const moved = t().actions.trashed(counts.messages, counts.things);
  toast(counts.reminders ? reminderText().alsoPaused(moved) : moved, {
    label: t().common.undo,
    run: undo,
  });
}
