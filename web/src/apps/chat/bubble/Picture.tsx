import { Image, Sticker as StickerIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Message } from "../../../api/types";
import { t } from "../../../i18n";
import { pictureUrl } from "../../../shell/look";
import type { Chat } from "../chat";
import type { Unsent } from "../composer/outbox";
import "./picture.css";

const PICTURE_PX = { least: 96, most: 240 };
const STICKER_PX = { least: 48, most: 120 };

export function kindOf(message: Message | Unsent): Message["kind"] {
  if ("kind" in message) return message.kind;
  return message.sticker ? "sticker" : message.picture ? "picture" : "text";
}

/** The room that an image takes, known before it loads so that nothing moves when it does. */
function room(size: { width?: number; height?: number }, { least, most }: typeof PICTURE_PX) {
  const { width = most, height = most * 0.75 } = size;
  const scale = Math.min(1, most / Math.max(width, height));
  const [across, down] = [width, height].map((side) => Math.max(least, Math.round(side * scale)));
  return { width: `${across}px`, aspectRatio: `${across} / ${down}` };
}

/** What the picture shows, for someone who cannot see it. */
export function altText({ text, picture }: Message | Unsent): string {
  const description = picture && "description" in picture ? picture.description : "";
  return [text, description].filter(Boolean).join(" — ") || t().chat.picture;
}

export function Picture({ message, chat }: { message: Message | Unsent; chat: Chat }) {
  const [failed, setFailed] = useState<string>();
  const { picture } = message;
  const stored = !!picture && "id" in picture;
  const source = stored ? pictureUrl(picture.id, "thumb") : picture?.url;
  const alt = altText(message);
  const view = () => {
    chat.viewing.value = message.id;
  };
  return (
    <button
      type="button"
      class="picture"
      style={room(picture ?? {}, PICTURE_PX)}
      aria-haspopup="dialog"
      disabled={!stored}
      onClick={view}
    >
      {source && source !== failed ? (
        <img
          src={source}
          alt={alt}
          loading="lazy"
          decoding="async"
          draggable={false}
          onError={() => setFailed(source)}
        />
      ) : (
        <Image size={28} role="img" aria-label={alt} />
      )}
    </button>
  );
}

export function Sticker({ message }: { message: Message | Unsent }) {
  const [failed, setFailed] = useState(false);
  const image = "kind" in message ? message.picture : message.sticker;
  if (!image || failed) {
    return (
      <span class="sticker-name">
        <StickerIcon size={16} role="img" aria-label={t().chat.sticker} />
        {message.text}
      </span>
    );
  }
  // A sticker's thumbnail does not move.
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return (
    <img
      class="sticker-image"
      style={room(image, STICKER_PX)}
      src={pictureUrl(image.id, still ? "thumb" : "full")}
      alt={message.text}
      loading="lazy"
      decoding="async"
      draggable={false}
      onError={() => setFailed(true)}
    />
  );
}
