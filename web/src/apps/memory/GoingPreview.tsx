import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { thingText } from "../../i18n/things";
import { Pending } from "../../ui/State";
import { useLoad } from "../../ui/useLoad";
import { ReminderWords } from "../reminders/ReminderWords";
import { MessageWords, ThingWords } from "./ThingWords";
import type { Going } from "./types";
import "../../ui/rows.css";

interface Props {
  preview: () => Promise<Going>;
  besides?: ComponentChildren;
  onShown: (shown: boolean) => void;
}

/** What an erasure would take. */
export function GoingPreview({ preview, besides, onShown }: Props) {
  const text = thingText();
  const { data: going, problem, reload } = useLoad(preview);
  useLayoutEffect(() => onShown(!!going), [going]);
  if (!going) return <Pending problem={problem} retry={reload} />;

  const reminders = going.first_reminders ?? [];
  const total = going.messages + going.things + (going.reminders ?? 0);
  if (total === 0) return <>{besides || <p>{text.nothingGoes}</p>}</>;
  const listed = going.first_messages.length + going.first_things.length + reminders.length;
  return (
    <div class="stack tight">
      <p>{text.willGo(text.counts(going.messages, going.things, going.reminders))}</p>
      {listed > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <ul class="rows going" aria-label={text.whatGoes} tabIndex={0}>
          {going.first_things.map((thing, index) => (
            <li key={index} class="row">
              <ThingWords thing={thing} />
            </li>
          ))}
          {reminders.map((reminder) => (
            <li key={reminder.id} class="row">
              <ReminderWords reminder={reminder} />
            </li>
          ))}
          {going.first_messages.map((message) => (
            <li key={message.id} class="row">
              <MessageWords message={message} />
            </li>
          ))}
          {total > listed && <li class="row hint">{text.andMore(total - listed)}</li>}
        </ul>
      )}
      {besides}
    </div>
  );
}
