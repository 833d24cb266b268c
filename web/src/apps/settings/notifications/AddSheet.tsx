import { useSignal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { Problem } from "../../../api/problem";
import type { components } from "../../../api/schema";
import { notificationText } from "../../../i18n/notifications";
import { randomHex } from "../../../shell/device";
import { Button } from "../../../ui/Button";
import { copy } from "../../../ui/copy";
import { Form, More, TextField } from "../../../ui/Form";
import { ProblemNotice } from "../../../ui/Notice";
import { Sheet } from "../../../ui/Sheet";
import { useAction } from "../../../ui/useAction";

export type App = components["schemas"]["NewChannel"]["kind"];

const EXAMPLES = { bark: "https://api.day.app/…", ntfy: "https://ntfy.sh/…", serverchan: "SCT…" };

export function AddSheet(props: { kind: App; onAdded: (id: number) => void; onClose: () => void }) {
  const { kind, onAdded, onClose } = props;
  const text = notificationText();
  const { name, label, how } = text.apps[kind];
  // A topic is its own password, so offer one that cannot be guessed.
  const [offered] = useState(kind === "ntfy" ? `dianji-${randomHex(10)}` : "");
  const address = useSignal(offered);
  const shown = useRef<HTMLElement>(null);
  const copying = useAction(async () => {
    if (!(await copy(offered, shown.current as Node))) throw new Problem("not_copied");
  });
  const token = useSignal("");
  const add = useAction(async () => {
    const body = { kind, address: address.value, token: token.value, previews: false };
    onAdded((await answer(api.POST("/api/push/channels", { body }))).id);
    onClose();
  });
  return (
    <Sheet title={name} onClose={onClose}>
      <Form onSubmit={add.run} onEdit={add.reset}>
        <TextField
          label={label}
          hint={how}
          placeholder={EXAMPLES[kind]}
          value={address}
          verbatim
          required
        />
        {address.value === offered && kind === "ntfy" && (
          <Button onClick={copying.run}>
            <span ref={shown} aria-live="polite">
              {copying.done ? text.copied : text.copyTopic}
            </span>
          </Button>
        )}
        {kind === "ntfy" && (
          <More label={text.protected}>
            <TextField label={text.token} placeholder="tk_…" value={token} verbatim />
          </More>
        )}
        <ProblemNotice problem={add.problem ?? copying.problem} />
        <Button submit primary busy={add.busy} disabled={!address.value.trim()}>
          {text.addAndTest}
        </Button>
      </Form>
    </Sheet>
  );
}
