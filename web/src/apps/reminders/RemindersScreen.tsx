import { AlarmClock, AlarmClockCheck, ChevronRight, Plus } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { reminderChanges } from "../../api/changes";
import { reminderFormText } from "../../i18n/reminderForms";
import { reminderText } from "../../i18n/reminders";
import { Screen } from "../../shell/Screen";
import type { SignedIn } from "../../shell/signedIn";
import { Button } from "../../ui/Button";
import { Segments } from "../../ui/Form";
import { Pending, State } from "../../ui/State";
import { useLoad } from "../../ui/useLoad";
import { type Listed, list } from "./calls";
import { ReminderForm } from "./ReminderForm";
import { ReminderSheet } from "./ReminderSheet";
import { ReminderWords } from "./ReminderWords";

/** Every companion's reminders. `slug` names the chat that the user came from. */
export function RemindersScreen({ signedIn, slug }: { signedIn: SignedIn; slug?: string }) {
  const text = reminderFormText();
  const [shown, show] = useState({ state: "waiting" as Listed, pages: 1 });
  const [opened, open] = useState<string>();
  const [adding, setAdding] = useState(false);
  const { data, problem, reload } = useLoad(() => list(shown.state, shown.pages));
  const mounted = useRef(false);
  useEffect(() => {
    if (mounted.current) reload();
    mounted.current = true;
  }, [shown, reminderChanges.value]);

  const all = signedIn.companions.value ?? [];
  const likeliest = signedIn.companion(slug) ?? signedIn.lastCompanion();
  const companions = likeliest ? [likeliest, ...all.filter((one) => one !== likeliest)] : [];
  // After a failed load, any of these may have been erased.
  const items = data?.state === shown.state && !problem ? data.items : undefined;
  const reminder = items?.find(({ id }) => id === opened);
  const isPast = shown.state === "done";
  function closeForm(): void {
    setAdding(false);
    show({ state: "waiting", pages: isPast ? 1 : shown.pages });
  }
  return (
    <Screen title={reminderText().title} parent={slug ? `/chat/${slug}` : "/settings"}>
      <div class="reminder-tabs">
        <Segments
          label={text.show}
          value={shown.state}
          options={[
            ["waiting", text.upcoming],
            ["done", text.past],
          ]}
          onChange={(state) => show({ state, pages: 1 })}
        />
      </div>
      {!items && <Pending problem={problem} retry={reload} />}
      {items?.length === 0 && (
        <State
          picture={isPast ? <AlarmClockCheck size={32} /> : <AlarmClock size={32} />}
          title={isPast ? text.nonePast : text.none}
          text={isPast ? text.nonePastText : text.noneText}
        />
      )}
      {!!items?.length && (
        <div class="rows">
          {items.map((one) => (
            <button key={one.id} type="button" class="row" onClick={() => open(one.id)}>
              <ReminderWords
                reminder={one}
                from={all.length > 1 ? signedIn.companion(one.companion)?.name : undefined}
              />
              <ChevronRight size={18} />
            </button>
          ))}
        </div>
      )}
      {items && data?.more && (
        <Button onClick={() => show({ ...shown, pages: shown.pages + 1 })}>{text.more}</Button>
      )}
      {likeliest && (
        <div class="buttons reminder-add">
          <Button primary onClick={() => setAdding(true)}>
            <Plus size={18} />
            {text.add}
          </Button>
        </div>
      )}
      {adding && <ReminderForm companions={companions} onClose={closeForm} />}
      {reminder && <ReminderSheet reminder={reminder} onClose={() => open(undefined)} />}
    </Screen>
  );
}
