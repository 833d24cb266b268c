import { Download, X, ZoomIn, ZoomOut } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Message } from "../../../api/types";
import { t } from "../../../i18n";
import { pictureUrl } from "../../../shell/look";
import { useBackCloses } from "../../../ui/useBackCloses";
import { altText } from "../bubble/Picture";
import type { Chat } from "../chat";
import { useZoom } from "./useZoom";
import "./viewer.css";

/** The picture that the chat is viewing. It holds only the message's id, and so goes when that goes. */
export function Viewer({ chat }: { chat: Chat }) {
  const message = chat.history.find(chat.viewing.value);
  const close = () => {
    chat.viewing.value = null;
  };
  useLayoutEffect(() => {
    if (!message) close();
  }, [message]);
  if (!message?.picture) return null;
  return <FullScreen message={message} picture={message.picture} onClose={close} />;
}

interface Props {
  message: Message;
  picture: NonNullable<Message["picture"]>;
  onClose: () => void;
}

function FullScreen({ message, picture, onClose }: Props) {
  const text = t().chat;
  const dialog = useRef<HTMLDialogElement>(null);
  const [full, setFull] = useState<"loaded" | "failed">();
  const { bindings, transform, zoomed, toggle } = useZoom(picture);
  useBackCloses(onClose);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.focus();
    // Only closing it gives the focus back.
    return () => element?.close();
  }, []);
  const caption = full === "failed" ? text.pictureFailed : message.text;
  return (
    <dialog ref={dialog} class="viewer" aria-label={text.picture} tabIndex={-1} onClose={onClose}>
      <div class={zoomed ? "viewer-stage zoomed" : "viewer-stage"} {...bindings}>
        <div style={{ transform }}>
          {full !== "loaded" && <img src={pictureUrl(picture.id, "thumb")} alt="" />}
          {full !== "failed" && (
            <img
              src={pictureUrl(picture.id)}
              alt={altText(message)}
              draggable={false}
              onLoad={() => setFull("loaded")}
              onError={() => setFull("failed")}
            />
          )}
        </div>
      </div>
      <div class="viewer-buttons">
        <button type="button" aria-label={t().common.close} onClick={onClose}>
          <X size={22} />
        </button>
        <button
          type="button"
          aria-label={zoomed ? text.zoomOut : text.zoomIn}
          onClick={() => toggle()}
        >
          {zoomed ? <ZoomOut size={22} /> : <ZoomIn size={22} />}
        </button>
        <a
          href={pictureUrl(picture.id)}
          download={`dianji-${message.at.slice(0, 19).replace(/\D/g, "")}`}
          aria-label={text.savePicture}
        >
          <Download size={22} />
        </a>
      </div>
      {caption && !zoomed && (
        <p class="viewer-caption" dir="auto">
          <span>{caption}</span>
        </p>
      )}
    </dialog>
  );
}
