import { MessageCircleHeart } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../i18n";
import { State } from "../../ui/State";
import type { SignedIn } from "../signedIn";
import { useUnfolded, wide } from "../viewport";
import { ChatList } from "./ChatList";
import { ShortcutSheet } from "./ShortcutSheet";
import { onShortcut } from "./shortcuts";

interface Props {
  signedIn: SignedIn;
  /** Whose screen `children` is. Without one, the list is the screen. */
  slug?: string;
  children?: ComponentChildren;
}

/** The list and a companion's screen: one at a time, or side by side where there is room. */
export function ChatApp({ signedIn, slug, children }: Props) {
  const [helping, setHelping] = useState(false);
  const onHelp = () => setHelping(true);
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => onShortcut(event, signedIn, onHelp);
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [signedIn]);
  useUnfolded();
  return (
    <div class="panes">
      {wide.value && <ChatList signedIn={signedIn} beside={{ slug, onHelp }} />}
      <div class="pane">
        {children ?? (wide.value ? <NoChatChosen /> : <ChatList signedIn={signedIn} />)}
      </div>
      {helping && <ShortcutSheet onClose={() => setHelping(false)} />}
    </div>
  );
}

function NoChatChosen() {
  return (
    <main class="screen background-wash">
      <State picture={<MessageCircleHeart size={32} />} {...t().shell.pick} />
    </main>
  );
}
