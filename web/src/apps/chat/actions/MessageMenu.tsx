import {
  BookHeart,
  CircleHelp,
  Copy,
  Eraser,
  Eye,
  EyeOff,
  ListChecks,
  type LucideIcon,
  Pencil,
  Quote,
  RefreshCw,
  Star,
  StarOff,
  Trash2,
  Volume2,
} from "lucide-preact";
import { useRef } from "preact/hooks";
import { Problem } from "../../../api/problem";
import type { Message } from "../../../api/types";
import { t } from "../../../i18n";
import { classes } from "../../../ui/classes";
import { copy } from "../../../ui/copy";
import { ProblemNotice } from "../../../ui/Notice";
import { Sheet } from "../../../ui/Sheet";
import { toast } from "../../../ui/Toast";
import { useAction } from "../../../ui/useAction";
import { inBrief } from "../bubble/Quote";
import type { Chat } from "../chat";
import { quoteInDraft } from "../composer/drafts";
import { canSpeak, speak } from "../speech/speak";
import { canRegenerate, toggleHighlight, toggleKeptOut } from "./changes";
import { trashMessages } from "./removal";
import "../../../ui/rows.css";

export type Step = "edit" | "remember" | "why" | "erase";

export interface MenuProps {
  chat: Chat;
  message: Message;
  onStep: (step: Step) => void;
  onSelect: (message: Message) => void;
  onClose: () => void;
}

/** What is done often stands in tiles; what bears on memory, in rows below them. */
export function MessageMenu({ chat, message, onStep, onSelect, onClose }: MenuProps) {
  const text = t().actions;
  const { kind, highlight, kept_out } = message;
  const quote = useRef<HTMLQuoteElement>(null);
  const action = useAction(async (act: () => unknown) => {
    await act();
    onClose();
  });
  async function copyText(): Promise<void> {
    if (!(await copy(message.text, quote.current as Node))) throw new Problem("not_copied");
    toast(text.copied);
  }
  function regenerate(): Promise<void> {
    chat.toLatest();
    return chat.replies.act("regenerate");
  }
  const does = (act: () => unknown) => () => action.run(act);
  const leadsTo = (step: Step) => () => onStep(step);
  const tile = (Icon: LucideIcon, label: string, onClick: () => void) => (
    <button type="button" onClick={onClick}>
      <Icon size={22} />
      {label}
    </button>
  );
  const row = (Icon: LucideIcon, label: string, onClick: () => void, danger = false) => (
    <button type="button" class={classes("row", { danger })} onClick={onClick}>
      <Icon size={20} />
      {label}
    </button>
  );
  const toQuote = does(() => quoteInDraft(chat.slug, message));
  const toHighlight = does(() => toggleHighlight(chat, message));
  const toSpeak = does(() => speak(message));
  const toSelect = does(() => onSelect(message));
  const toKeepOut = does(() => toggleKeptOut(chat, message));
  const toTrash = does(() => trashMessages(chat, [message.id]));
  const tiles = [
    tile(Quote, text.quote, toQuote),
    kind !== "sticker" && message.text && tile(Copy, text.copy, does(copyText)),
    tile(highlight ? StarOff : Star, highlight ? text.unhighlight : text.highlight, toHighlight),
    kind !== "sticker" && tile(Pencil, text.edit, leadsTo("edit")),
    canRegenerate(chat, message) && tile(RefreshCw, text.regenerate, does(regenerate)),
    canSpeak(message) && tile(Volume2, text.readAloud, toSpeak),
    tile(ListChecks, text.select, toSelect),
  ];
  return (
    <Sheet title={text.title} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it */}
      <blockquote ref={quote} class="quoted" dir="auto" tabIndex={0}>
        {inBrief(message)}
      </blockquote>
      <ProblemNotice problem={action.problem} />
      <fieldset class={`rows tiles of-${tiles.filter(Boolean).length}`} disabled={action.busy}>
        {tiles}
      </fieldset>
      <fieldset class="rows menu" disabled={action.busy}>
        {kind !== "sticker" && !kept_out && row(BookHeart, text.remember, leadsTo("remember"))}
        {message.reply_id !== null && row(CircleHelp, text.why, leadsTo("why"))}
        {row(kept_out ? Eye : EyeOff, kept_out ? text.letIn : text.keepOut, toKeepOut)}
        {row(Trash2, t().common.toTrash, toTrash)}
        {row(Eraser, t().common.erase, leadsTo("erase"), true)}
      </fieldset>
    </Sheet>
  );
}
