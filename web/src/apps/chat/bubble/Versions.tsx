import { ChevronLeft, ChevronRight, RefreshCw } from "lucide-preact";
import { t } from "../../../i18n";
import { ProblemNotice } from "../../../ui/Notice";
import { useAction } from "../../../ui/useAction";
import type { Chat } from "../chat";

/** ‹ 2/3 › under the latest reply, once it has been written more than once. */
export function Versions({ chat }: { chat: Chat }) {
  const text = t().chat;
  const choice = useAction((reply: number, version: number) => chat.choose(reply, version));
  const last = chat.history.messages.value?.at(-1);
  const reply = chat.replies.ended.value;
  if (!last || !reply || last.reply_id !== reply.id || last.versions.length < 2) return null;

  const at = last.versions.indexOf(last.version ?? 0);
  const step = (by: number, label: string, Icon: typeof ChevronLeft) => {
    const version = last.versions[at + by];
    // A button that is disabled outright would drop the keyboard's focus.
    const run = () => version === undefined || choice.busy || choice.run(reply.id, version);
    return (
      <button type="button" aria-label={label} aria-disabled={version === undefined} onClick={run}>
        <Icon size={18} />
      </button>
    );
  };
  return (
    <>
      <div class="small-print of-companion versions">
        <p>
          {step(-1, text.earlierVersion, ChevronLeft)}
          <span aria-live="polite">{`${at + 1}/${last.versions.length}`}</span>
          {step(1, text.laterVersion, ChevronRight)}
          {reply.answerable && (
            <button
              type="button"
              aria-label={text.anotherVersion}
              onClick={() => chat.replies.act("regenerate")}
            >
              <RefreshCw size={15} />
            </button>
          )}
        </p>
      </div>
      <ProblemNotice problem={choice.problem} />
    </>
  );
}
