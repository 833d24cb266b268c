import { Clock, EyeOff, Star } from "lucide-preact";
import type { Message } from "../../../api/types";
import { explain, t } from "../../../i18n";
import type { Outbox, Unsent } from "../composer/outbox";
import "./marks.css";

/** The small print under a message. */
export function Marks({ message }: { message: Message }) {
  const { edited, highlight, kept_out, role } = message;
  if (!(edited || highlight || kept_out)) return null;
  const text = t().chat;
  return (
    <div class={`small-print of-${role}`}>
      <p>
        {highlight && <Star class="star" size={13} role="img" aria-label={text.highlighted} />}
        {edited && <span>{text.edited}</span>}
        {kept_out && (
          <span>
            <EyeOff size={13} />
            {text.keptOut}
          </span>
        )}
      </p>
    </div>
  );
}

/** Why a message has not gone yet. */
export function SendState({ message, outbox }: { message: Unsent; outbox: Outbox }) {
  const text = t().chat;
  const { state, problem } = message;
  if (state === "sending") return null;
  return (
    <div class="small-print of-user">
      <p>
        {state === "waiting" ? (
          <span>
            <Clock size={13} />
            {text.waitingToSend}
          </span>
        ) : (
          <span class="not-sent">
            {text.notSent}
            {problem && problem.code !== "no_answer" && ` · ${explain(problem)}`}
          </span>
        )}
        <button type="button" onClick={() => outbox.drop(message.id)}>
          {text.discard}
        </button>
        {state === "refused" && (
          <button type="button" class="again" onClick={() => outbox.send(message)}>
            {text.sendAgain}
          </button>
        )}
      </p>
    </div>
  );
}
