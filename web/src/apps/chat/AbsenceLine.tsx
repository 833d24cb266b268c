import { X } from "lucide-preact";
import { t } from "../../i18n";
import { go } from "../../shell/route";
import { Button } from "../../ui/Button";
import { memoryPath } from "../memory/paths";
import type { Chat } from "./chat";

/** Says why the chat is not at the message that the address names. */
export function AbsenceLine({ chat, onDismiss }: { chat: Chat; onDismiss: () => void }) {
  const absence = chat.absence.value;
  if (!absence) return null;
  return (
    <div class="chat-line" role="alert">
      <p>{t().chat.absent[absence]}</p>
      {absence !== "erased" && (
        <Button small onClick={() => go(memoryPath(chat.slug, "trash"))}>
          {t().chat.openTrash}
        </Button>
      )}
      <button type="button" class="icon-button" aria-label={t().common.close} onClick={onDismiss}>
        <X size={18} />
      </button>
    </div>
  );
}
