import { useLayoutEffect, useState } from "preact/hooks";
import type { Companion, Message } from "../../api/types";
import { lazyOverlay, useOverlaysAhead } from "../../shell/lazy";
import { replace } from "../../shell/route";
import type { SignedIn } from "../../shell/signedIn";
import { AbsenceLine } from "./AbsenceLine";
import { SelectionFooter, SelectionHeader } from "./actions/SelectionBars";
import { ChatBar } from "./ChatBar";
import { Composer } from "./composer/Composer";
import { loadBlobs } from "./composer/storage";
import { IndexLine } from "./IndexLine";
import { SampleLabel, SampleOffer } from "./Sample";
import { Selection } from "./selection";
import { Transcript } from "./Transcript";
import "./chat.css";

const MessageSheets = lazyOverlay(() =>
  import("./actions/MessageSheets").then((file) => file.MessageSheets),
);
const ChatReminder = lazyOverlay(() =>
  import("../reminders/ChatReminder").then((file) => file.ChatReminder),
);
const Viewer = lazyOverlay(() => import("./viewer/Viewer").then((file) => file.Viewer));

interface Props {
  signedIn: SignedIn;
  companion: Companion;
  /** The message that the address names. */
  messageId?: string;
}

export function ChatScreen({ signedIn, companion, messageId }: Props) {
  const chat = signedIn.chat(companion);
  const [menuFor, setMenuFor] = useState<string | null>(null);
  const [selection, setSelection] = useState<Selection | null>(null);
  // Drawn any earlier, the transcript would first lay out the place where it was left.
  const [opened, setOpened] = useState(false);
  useLayoutEffect(() => {
    chat.open(messageId);
    signedIn.visit(chat.slug);
    setMenuFor(null);
    setOpened(true);
  }, [chat, messageId]);
  useLayoutEffect(() => () => chat.leave(), [chat]);
  const loaded = chat.loads.value > 0;
  useOverlaysAhead(loaded, loadBlobs);

  function toLatest(): void {
    chat.toLatest();
    if (messageId) replace(`/chat/${chat.slug}`);
  }
  function closeViewer(): void {
    chat.viewing.value = null;
  }
  function closeReminder(): void {
    chat.reminding.value = null;
  }
  const closeMenu = () => setMenuFor(null);
  const select = (first: Message) => setSelection(new Selection(chat.slug, chat.history, first));
  const selecting = selection && { selection, onDone: () => setSelection(null) };
  return (
    <main class="screen">
      {selecting ? (
        <SelectionHeader {...selecting} />
      ) : (
        <ChatBar signedIn={signedIn} companion={companion} />
      )}
      {companion.is_sample && <SampleLabel signedIn={signedIn} companion={companion} />}
      <AbsenceLine chat={chat} onDismiss={toLatest} />
      {loaded && <IndexLine key={chat.loads.value} slug={chat.slug} />}
      {opened && (
        <Transcript
          chat={chat}
          companion={companion}
          selection={selection}
          onMenu={setMenuFor}
          onLatest={toLatest}
        >
          <SampleOffer signedIn={signedIn} chat={chat} />
        </Transcript>
      )}
      {selecting ? (
        <SelectionFooter chat={chat} {...selecting} />
      ) : (
        <Composer chat={chat} companion={companion} onSent={toLatest} />
      )}
      {menuFor && (
        <MessageSheets
          chat={chat}
          id={menuFor}
          onSelect={select}
          onClose={closeMenu}
          onMissing={closeMenu}
        />
      )}
      {chat.reminding.value && (
        <ChatReminder chat={chat} onClose={closeReminder} onMissing={closeReminder} />
      )}
      {chat.viewing.value && <Viewer chat={chat} onMissing={closeViewer} />}
    </main>
  );
}
