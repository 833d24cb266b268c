import { changesOf } from "../../../api/changes";
import { answer, api, ofCompanion } from "../../../api/client";
import { t } from "../../../i18n";
import { toast } from "../../../ui/Toast";
import { EraseSheet } from "../../memory/EraseSheet";
import type { Chat } from "../chat";

interface Props {
  chat: Chat;
  ids: string[];
  onErased?: () => void;
  onClose: () => void;
}

export function EraseMessages({ chat, ids, onErased, onClose }: Props) {
  const text = t().actions;
  const call = (dry_run: boolean) =>
    answer(
      api.POST("/api/companions/{slug}/erase", {
        ...ofCompanion(chat.slug),
        body: { messages: ids, dry_run },
      }),
    );
  async function erase(): Promise<void> {
    await call(false);
    chat.removed(ids);
    toast(t().common.erased);
    onErased?.();
  }
  return (
    <EraseSheet
      title={text.eraseTitle(ids.length)}
      choice={`${changesOf(chat.slug).value}/${ids.length}`}
      preview={() => call(true)}
      erase={erase}
      onClose={onClose}
    />
  );
}
