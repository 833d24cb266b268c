import type { Message } from "../../api/types";
import type { Unsent } from "../../apps/chat/composer/outbox";
import { t } from "../../i18n";
import { formatBriefly } from "../../i18n/format";
import { Avatar } from "../../ui/Avatar";
import { Badge } from "../../ui/Badge";
import { chatLook } from "../look";
import { go } from "../route";
import type { SignedIn } from "../signedIn";
import type { Entry } from "./conversations";
import { unreadIn } from "./unread";
import "./conversation.css";

const PREVIEW_LENGTH = 200;

function previewOf({ role, kind, text }: Pick<Message, "role" | "kind" | "text">): string {
  const { you, picture, sticker } = t().shell;
  const start = text.slice(0, PREVIEW_LENGTH);
  // Markdown's marks are only noise on one line.
  const words = role === "user" ? start : start.replace(/^#+ |(\*{1,3}|`+)(\S.*?)\1/gm, "$2");
  const label = { text: "", notice: "", picture: `${picture} `, sticker: `${sticker} ` }[kind];
  return `${role === "user" ? you : ""}${label}${words}`;
}

function previewOfUnsent({ text, picture, sticker }: Unsent): string {
  return previewOf({
    role: "user",
    kind: sticker ? "sticker" : picture ? "picture" : "text",
    text,
  });
}

interface Props {
  signedIn: SignedIn;
  entry: Entry;
  current?: boolean;
}

/** The row's second line: a draft comes first, then what is unsent, then the chat itself. */
function Preview({ signedIn, entry, current }: Props) {
  const text = t().shell;
  const { companion, last, writing } = entry;
  const { draft, items } = signedIn.chat(companion).outbox;
  const stuck = items.value.filter(({ state }) => state !== "sending").at(-1);
  // The open chat shows its own draft.
  const drafted =
    !current &&
    (draft.text.value.trim().slice(0, PREVIEW_LENGTH) ||
      (draft.pictures.value.length > 0 && text.picture));
  function line() {
    if (drafted)
      return (
        <>
          <span class="conversation-draft">{text.draft}</span> {drafted}
        </>
      );
    if (stuck) return previewOfUnsent(stuck);
    if (writing) return <span class="conversation-typing">{text.typing}</span>;
    return last ? previewOf(last) : last === null && text.sayHello;
  }
  return (
    <span class="truncate">
      {stuck && (
        <span class="conversation-unsent" role="img" aria-label={text.unsent}>
          !
        </span>
      )}
      {line()}
    </span>
  );
}

export function ConversationRow(props: Props) {
  const { entry, current } = props;
  const text = t().shell;
  const { companion, last } = entry;
  const { slug, name } = companion;
  return (
    <button
      type="button"
      class="conversation"
      aria-current={current ? "page" : undefined}
      onClick={() => go(`/chat/${slug}`)}
    >
      <Avatar name={name} slug={slug} picture={chatLook(slug).avatar} />
      <span class="conversation-text">
        <span>
          <strong class="truncate">{name}</strong>
          {last && <time dateTime={last.at}>{formatBriefly(new Date(last.at))}</time>}
        </span>
        <span>
          <Preview {...props} />
          <Badge count={unreadIn(entry)} says={text.unread} />
        </span>
      </span>
    </button>
  );
}
