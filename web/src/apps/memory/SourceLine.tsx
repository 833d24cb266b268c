import { MessageCircle } from "lucide-preact";
import type { PlainMessage } from "../../api/types";
import { go } from "../../shell/route";
import { useMemory } from "./context";
import { messagePath } from "./paths";
import { MessageWords } from "./ThingWords";

/** A message that opens at its place in the chat. */
export function SourceLine({ message }: { message: PlainMessage }) {
  const { slug } = useMemory();
  return (
    <button type="button" class="row" onClick={() => go(messagePath(slug, message.id))}>
      <MessageWords message={message} />
      <MessageCircle size={18} />
    </button>
  );
}
