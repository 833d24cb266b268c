import { Drama, House, Keyboard, UserRoundPlus } from "lucide-preact";
import { t } from "../../i18n";
import { ProblemNotice } from "../../ui/Notice";
import { Spinner } from "../../ui/Progress";
import { useAction } from "../../ui/useAction";
import { addSample } from "../companions";
import { go } from "../route";
import { BackButton, Title } from "../Screen";
import type { SignedIn } from "../signedIn";
import { ConversationRow } from "./ConversationRow";
import "./chats.css";

interface Props {
  signedIn: SignedIn;
  /** Given when the list stands beside a chat. */
  beside?: { slug?: string; onHelp: () => void };
}

export function ChatList({ signedIn, beside }: Props) {
  const text = t().shell;
  const Part = beside ? "nav" : "main";
  return (
    <Part class="screen chat-list" aria-label={text.chats}>
      <header class="bar">
        {beside ? (
          <>
            <button
              type="button"
              class="icon-button"
              aria-label={text.home}
              onClick={() => go("/")}
            >
              <House size={22} />
            </button>
            <h2>{text.chats}</h2>
          </>
        ) : (
          <>
            <BackButton parent="/" />
            <Title>{text.chats}</Title>
          </>
        )}
        <button
          type="button"
          class="icon-button"
          aria-label={text.newCompanion}
          onClick={() => go("/settings/new")}
        >
          <UserRoundPlus size={22} />
        </button>
      </header>
      <div class="page">
        <ul>
          {signedIn.conversations.entries.value.map((entry) => (
            <li key={entry.companion.slug}>
              <ConversationRow
                signedIn={signedIn}
                entry={entry}
                current={entry.companion.slug === beside?.slug}
              />
            </li>
          ))}
        </ul>
        {!signedIn.sample() && <SampleRow signedIn={signedIn} />}
      </div>
      {beside && (
        <button type="button" class="keys-button" onClick={beside.onHelp}>
          <Keyboard size={16} />
          {text.shortcuts}
        </button>
      )}
    </Part>
  );
}

function SampleRow({ signedIn }: { signedIn: SignedIn }) {
  const text = t().companions;
  const sample = useAction(() => addSample(signedIn));
  return (
    <>
      <button
        type="button"
        class="conversation sample-row"
        onClick={() => sample.busy || sample.run()}
      >
        <span class="avatar">{sample.busy ? <Spinner /> : <Drama size={22} />}</span>
        <span class="conversation-text">
          <strong>{text.addSample}</strong>
          {text.sampleDetail}
        </span>
      </button>
      <ProblemNotice problem={sample.problem} />
    </>
  );
}
