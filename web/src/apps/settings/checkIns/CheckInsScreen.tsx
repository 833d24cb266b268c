import { useSignal } from "@preact/signals";
import { answer, api } from "../../../api/client";
import { checkInText } from "../../../i18n/checkIns";
import { Screen } from "../../../shell/Screen";
import type { SignedIn } from "../../../shell/signedIn";
import { DateField } from "../../../ui/DateField";
import { Form } from "../../../ui/Form";
import { Pending } from "../../../ui/State";
import { useAction } from "../../../ui/useAction";
import { useLoad } from "../../../ui/useLoad";
import { Group } from "../Group";
import { SaveButton } from "../SaveButton";
import { Pace } from "./Pace";

export function CheckInsScreen({ signedIn }: { signedIn: SignedIn }) {
  const text = checkInText();
  const { data, problem, reload } = useLoad(() => answer(api.GET("/api/check-ins")));
  return (
    <Screen title={text.title} parent="/settings">
      {!data && <Pending problem={problem} retry={reload} />}
      {data && (
        <>
          <p class="hint">{text.about}</p>
          <Group title={text.howOften} note={text.limits(data.per_companion, data.per_account)}>
            <div class="card stack">
              {data.companions.map((pace) => (
                <Pace
                  key={pace.companion}
                  label={signedIn.companion(pace.companion)?.name ?? pace.companion}
                  pace={pace}
                />
              ))}
            </div>
          </Group>
          <Group title={text.quiet} note={text.quietHint}>
            <QuietHours {...data.quiet_hours} />
          </Group>
        </>
      )}
    </Screen>
  );
}

function QuietHours(saved: { start: string; end: string }) {
  const text = checkInText();
  const start = useSignal(saved.start.slice(0, 5));
  const end = useSignal(saved.end.slice(0, 5));
  const save = useAction(() => {
    const body = { start: start.value, end: end.value };
    return answer(api.PUT("/api/check-ins/quiet-hours", { body }));
  });
  return (
    <div class="card">
      <Form onSubmit={save.run} onEdit={save.reset}>
        <DateField label={text.from} value={start} time required />
        <DateField label={text.until} value={end} time required />
        <SaveButton action={save} />
      </Form>
    </div>
  );
}
