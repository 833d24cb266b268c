import type { Message } from "../../api/types";
import { t } from "../../i18n";
import { formatBriefly } from "../../i18n/format";
import { Avatar } from "../../ui/Avatar";
import { Badge } from "../../ui/Badge";
import { chatLook } from "../look";
import { go } from "../route";
import type { Entry } from "./conversations";
import { unreadIn } from "./unread";
import "./conversation.css";

const PREVIEW_LENGTH = 200;

function previewOf({ role, kind, text }: Message): string {
  const { you, picture, sticker } = t().shell;
  const start = text.slice(0, PREVIEW_LENGTH);
  // Markdown's marks are only noise on one line.
  const words = role === "user" ? start : start.replace(/^#+ |(\*{1,3}|`+)(\S.*?)\1/gm, "$2");
  const label = { text: "", picture: `${picture} `, sticker: `${sticker} ` }[kind];
  return `${role === "user" ? you : ""}${label}${words}`;
}

export function ConversationRow({ entry, current }: { entry: Entry; current?: boolean }) {
  const text = t().shell;
  const { companion, last, writing } = entry;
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
          {writing ? (
            <span class="truncate conversation-typing">{text.typing}</span>
          ) : (
            <span class="truncate">{last ? previewOf(last) : last === null && text.sayHello}</span>
          )}
          <Badge count={unreadIn(entry)} says={text.unread} />
        </span>
      </span>
    </button>
  );
}
