import {
  BookHeart,
  CircleHelp,
  Copy,
  Eraser,
  ListChecks,
  type LucideIcon,
  Star,
  Trash2,
} from "lucide-preact";
import { useRef } from "preact/hooks";
import { answer, api, ofCompanion } from "../../../api/client";
import { Problem } from "../../../api/problem";
import type { Message } from "../../../api/types";
import { t } from "../../../i18n";
import { go } from "../../../shell/route";
import { classes } from "../../../ui/classes";
import { copy } from "../../../ui/copy";
import { ProblemNotice } from "../../../ui/Notice";
import { Sheet } from "../../../ui/Sheet";
import { toast } from "../../../ui/Toast";
import { useAction } from "../../../ui/useAction";
import { storyPath } from "../../memory/paths";
import type { Chat } from "../chat";
import { trashMessages } from "./removal";

export type Step = "remember" | "why" | "erase";

export interface MenuProps {
  chat: Chat;
  message: Message;
  onStep: (step: Step) => void;
  onSelect: (message: Message) => void;
  onClose: () => void;
}

async function highlight(slug: string, message: string): Promise<void> {
  const request = { ...ofCompanion(slug), body: { message } };
  const path = storyPath(
    slug,
    await answer(api.POST("/api/companions/{slug}/highlights", request)),
  );
  toast(t().actions.highlighted, { label: t().actions.view, run: () => go(path) });
}

export function MessageMenu({ chat, message, onStep, onSelect, onClose }: MenuProps) {
  const text = t().actions;
  const quote = useRef<HTMLQuoteElement>(null);
  const action = useAction(async (act: () => unknown) => {
    await act();
    onClose();
  });
  async function copyText(): Promise<void> {
    if (!(await copy(message.text, quote.current as Node))) throw new Problem("not_copied");
    toast(text.copied);
  }
  const andClose = (act: () => unknown) => () => action.run(act);
  const item = (Icon: LucideIcon, label: string, onClick: () => void, danger = false) => (
    <button type="button" class={classes("row", { danger })} onClick={onClick}>
      <Icon size={20} />
      {label}
    </button>
  );
  const toHighlights = andClose(() => highlight(chat.slug, message.id));
  const toTrash = andClose(() => trashMessages(chat, [message.id]));
  const select = andClose(() => onSelect(message));
  return (
    <Sheet title={text.title} onClose={onClose}>
      <blockquote ref={quote} class="quoted" dir="auto">
        {message.text}
      </blockquote>
      <ProblemNotice problem={action.problem} />
      <fieldset class="rows menu" disabled={action.busy}>
        {item(Copy, text.copy, andClose(copyText))}
        {item(BookHeart, text.remember, () => onStep("remember"))}
        {item(Star, text.highlight, toHighlights)}
        {message.reply_id !== null && item(CircleHelp, text.why, () => onStep("why"))}
      </fieldset>
      <fieldset class="rows menu" disabled={action.busy}>
        {item(ListChecks, text.select, select)}
        {item(Trash2, t().common.toTrash, toTrash)}
        {item(Eraser, t().common.erase, () => onStep("erase"), true)}
      </fieldset>
    </Sheet>
  );
}
