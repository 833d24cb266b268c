import { useLayoutEffect, useState } from "preact/hooks";
import type { Chat } from "../chat";
import { EditSheet } from "./EditSheet";
import { EraseMessages } from "./EraseMessages";
import { type MenuProps, MessageMenu, type Step } from "./MessageMenu";
import { RememberSheet } from "./RememberSheet";
import { WhySheet } from "./WhySheet";
import "./actions.css";

type Props = Pick<MenuProps, "onSelect" | "onClose"> & { chat: Chat; id: string };

/** A message's menu and what it leads to. They hold only its id, and so go when it goes. */
export function MessageSheets({ chat, id, onSelect, onClose }: Props) {
  const [step, setStep] = useState<Step>();
  const message = chat.history.find(id);
  useLayoutEffect(() => {
    if (!message) onClose();
  }, [message]);
  if (!message) return null;

  if (step === "erase") return <EraseMessages chat={chat} ids={[id]} onClose={onClose} />;
  if (step === "edit") return <EditSheet chat={chat} message={message} onClose={onClose} />;
  if (step === "remember") return <RememberSheet slug={chat.slug} id={id} onClose={onClose} />;
  if (step === "why" && message.reply_id !== null) {
    return <WhySheet chat={chat} replyId={message.reply_id} onClose={onClose} />;
  }
  return (
    <MessageMenu
      chat={chat}
      message={message}
      onStep={setStep}
      onSelect={onSelect}
      onClose={onClose}
    />
  );
}
