import { answer, api, ofCompanion } from "../../../api/client";
import type { Message } from "../../../api/types";
import { t } from "../../../i18n";
import { go } from "../../../shell/route";
import { toast } from "../../../ui/Toast";
import { storyPath } from "../../memory/paths";
import type { Chat } from "../chat";

export async function change(
  chat: Chat,
  id: string,
  body: { text?: string; kept_out?: boolean },
): Promise<void> {
  const params = { path: { slug: chat.slug, id } };
  const message = await answer(api.PATCH("/api/companions/{slug}/messages/{id}", { params, body }));
  chat.receive({ type: "changed", companion: chat.slug, message });
}

export async function toggleKeptOut(chat: Chat, { id, kept_out }: Message): Promise<void> {
  await change(chat, id, { kept_out: !kept_out });
  if (!kept_out) toast(t().actions.keptOut);
}

export async function toggleHighlight({ slug }: Chat, { id, highlight }: Message): Promise<void> {
  if (highlight) {
    const params = { path: { slug, id: highlight } };
    await answer(api.DELETE("/api/companions/{slug}/highlights/{id}", { params }));
    return;
  }
  const request = { ...ofCompanion(slug), body: { message: id } };
  const made = await answer(api.POST("/api/companions/{slug}/highlights", request));
  const path = storyPath(slug, made);
  toast(t().actions.highlighted, { label: t().actions.view, run: () => go(path) });
}

export const canRegenerate = ({ replies }: Chat, { reply_id }: Message) =>
  reply_id === replies.ended.value?.id && replies.ended.value.answerable;

/** How to have a message answered anew, if it is the user's last. */
export function wayToAnswerAgain(chat: Chat, message: Message): "now" | "regenerate" | undefined {
  const messages = chat.history.said.value ?? [];
  const at = messages.findLastIndex(({ role }) => role === "user");
  if (messages[at]?.id !== message.id || message.kept_out) return;
  if (!chat.history.reachesLatest.value) return;
  const following = messages[at + 1];
  if (!following) return "now";
  return canRegenerate(chat, following) ? "regenerate" : undefined;
}
