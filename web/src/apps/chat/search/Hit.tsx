import type { Companion, Message } from "../../../api/types";
import { t } from "../../../i18n";
import { formatMoment } from "../../../i18n/format";
import { searchText } from "../../../i18n/search";
import { account } from "../../../shell/account";
import { chatLook, look, pictureUrl } from "../../../shell/look";
import { Avatar } from "../../../ui/Avatar";
import { excerpt } from "./excerpt";

export function Hit({ message, companion }: { message: Message; companion: Companion }) {
  const { id, role, kind, at, text, marks, picture } = message;
  const mine = role === "user";
  const myName = account.value?.display_name ?? "";
  return (
    <li>
      <a class="hit" href={`#/chat/${companion.slug}/${id}`} data-id={id}>
        <Avatar
          name={mine ? myName : companion.name}
          slug={mine ? "" : companion.slug}
          picture={mine ? look.value.avatar : chatLook(companion.slug).avatar}
        />
        <span class="hit-speaker truncate">{mine ? searchText().you : companion.name}</span>
        <time dateTime={at}>{formatMoment(new Date(at))}</time>
        <span class="hit-body">
          <span class="hit-text" dir="auto">
            {(kind === "picture" || kind === "sticker") && t().composer.kinds[kind]}
            {excerpt(text, marks).map((piece, index) =>
              piece.marked ? <mark key={index}>{piece.text}</mark> : piece.text,
            )}
            {!text && picture?.description}
          </span>
          {picture && <img src={pictureUrl(picture.id, "thumb")} alt="" loading="lazy" />}
        </span>
      </a>
    </li>
  );
}
