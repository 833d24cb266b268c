import { type Signal, useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { answer, api } from "../../api/client";
import { Problem } from "../../api/problem";
import { t } from "../../i18n";
import { settingsText } from "../../i18n/settingsApp";
import { thingText } from "../../i18n/things";
import { leave } from "../../shell/account";
import { Screen } from "../../shell/Screen";
import { Button } from "../../ui/Button";
import { Form, TextField } from "../../ui/Form";
import { ProblemNotice } from "../../ui/Notice";
import { Sheet } from "../../ui/Sheet";
import { useAction } from "../../ui/useAction";
import { EraseSheet } from "../memory/EraseSheet";
import { EVERYTHING, isSending } from "./export/downloads";
import { ExportFirst } from "./export/Exports";
import { TrashOrErase } from "./TrashOrErase";

const preview = () => answer(api.POST("/api/account/leave", { body: { dry_run: true } }));

function leaveWith(confirm: string, erase: boolean): Promise<void> {
  return leave({ confirm, erase }).catch((error) => {
    // The usual sentence speaks of a name too.
    throw error.code === "wrong_password" ? new Problem("not_your_password") : error;
  });
}

export function LeaveScreen() {
  const text = settingsText();
  const [erasing, setErasing] = useState(false);
  const trash = useAction(preview);
  const going = trash.result;
  return (
    <Screen title={text.leave} parent="/settings">
      <TrashOrErase
        trashText={text.leaveTrashText}
        eraseText={text.leaveEraseText}
        trash={trash}
        onErase={() => setErasing(true)}
      />
      {going && (
        <TrashAccount
          holds={thingText().counts(going.messages, going.things, going.reminders)}
          onClose={trash.reset}
        />
      )}
      {erasing && <EraseAccount onClose={() => setErasing(false)} />}
    </Screen>
  );
}

function Password({ value }: { value: Signal<string> }) {
  return (
    <TextField
      label={settingsText().yourPassword}
      value={value}
      type="password"
      autocomplete="current-password"
      required
    />
  );
}

function TrashAccount({ holds, onClose }: { holds: string; onClose: () => void }) {
  const text = settingsText();
  const password = useSignal("");
  const trash = useAction(() => leaveWith(password.value, false));
  return (
    <Sheet title={text.trashAccount} onClose={onClose}>
      <Form onSubmit={trash.run}>
        {holds && <p class="aside">{text.goesWithAccount(holds)}</p>}
        <Password value={password} />
        <ProblemNotice problem={trash.problem} />
        <div class="buttons">
          <Button onClick={onClose}>{thingText().cancel}</Button>
          <Button submit primary busy={trash.busy}>
            {t().common.toTrash}
          </Button>
        </div>
      </Form>
    </Sheet>
  );
}

function EraseAccount({ onClose }: { onClose: () => void }) {
  const text = settingsText();
  const password = useSignal("");
  return (
    <EraseSheet
      title={text.eraseAccount}
      preview={preview}
      erase={() => leaveWith(password.value, true)}
      waits={isSending(EVERYTHING)}
      onClose={onClose}
    >
      <p>{text.accountGoes}</p>
      <ExportFirst />
      <Password value={password} />
    </EraseSheet>
  );
}
