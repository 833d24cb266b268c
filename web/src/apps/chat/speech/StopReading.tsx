import { signal } from "@preact/signals";
import { VolumeX } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Message } from "../../../api/types";
import { t } from "../../../i18n";
import { Button } from "../../../ui/Button";
import type { History } from "../history";

/** The message that is being read aloud. */
export const spoken = signal<Message | null>(null);

export function stopSpeaking(): void {
  if (!spoken.peek()) return;
  spoken.value = null;
  speechSynthesis.cancel();
}

/** Reading also stops when the user leaves the chat, or the message is removed or edited. */
export function StopReading({ history }: { history: History }) {
  const message = spoken.value;
  const stands = !!message && history.find(message.id)?.text === message.text;
  useEffect(() => stopSpeaking, []);
  useEffect(() => {
    if (!stands) stopSpeaking();
  }, [stands]);
  if (!stands) return null;
  return (
    <Button small onClick={stopSpeaking}>
      <VolumeX size={14} />
      {t().chat.stopReading}
    </Button>
  );
}
