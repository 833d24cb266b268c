import { useState } from "preact/hooks";
import type { Companion } from "../../api/types";
import { t } from "../../i18n";
import { addSample } from "../../shell/companions";
import type { SignedIn } from "../../shell/signedIn";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/Notice";
import { useAction } from "../../ui/useAction";
import { EraseCompanion } from "../settings/EraseCompanion";
import type { Chat } from "./chat";

export function SampleLabel(props: { signedIn: SignedIn; companion: Companion }) {
  const text = t().companions;
  const [removing, setRemoving] = useState(false);
  return (
    <div class="chat-line sample">
      <p>
        <strong>{text.sampleTag}</strong> {text.invented}
      </p>
      <Button small onClick={() => setRemoving(true)}>
        {text.removeSample}
      </Button>
      {removing && <EraseCompanion {...props} thenGo="/chat" onClose={() => setRemoving(false)} />}
    </div>
  );
}

/** For someone who has only the first companion, and has not said a word yet. */
export function SampleOffer({ signedIn, chat }: { signedIn: SignedIn; chat: Chat }) {
  const text = t().companions;
  const add = useAction(() => addSample(signedIn));
  const { messages, older } = chat.history;
  const silent = !older.cursor.value && messages.value?.every(({ role }) => role !== "user");
  const alone = signedIn.companions.value?.length === 1 && !signedIn.sample();
  if (!silent || !alone || chat.outbox.items.value.length > 0) return null;
  return (
    <aside class="sample-offer stack tight">
      <p class="hint">{text.sampleOffer}</p>
      <ProblemNotice problem={add.problem} />
      <Button small busy={add.busy} onClick={add.run}>
        {text.addSample}
      </Button>
    </aside>
  );
}
