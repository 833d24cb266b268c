import { useSignal } from "@preact/signals";
import { answer, api } from "../../api/client";
import type { ServerSettings } from "../../api/types";
import { settingsText } from "../../i18n/settingsApp";
import { Screen } from "../../shell/Screen";
import { Form, TextField } from "../../ui/Form";
import { Pending } from "../../ui/State";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { SaveButton } from "./SaveButton";

export function ServerScreen() {
  const { data, problem, reload } = useLoad(() => answer(api.GET("/api/server")));
  return (
    <Screen title={settingsText().server} parent="/settings">
      {data ? <ServerForm initial={data} /> : <Pending problem={problem} retry={reload} />}
    </Screen>
  );
}

function ServerForm({ initial }: { initial: ServerSettings }) {
  const text = settingsText();
  const stored = useSignal(initial);
  const perMinute = useSignal(String(initial.calls_per_minute));
  const perDay = useSignal(String(initial.calls_per_day));
  const serverPerDay = useSignal(String(initial.server_calls_per_day));
  const proxy = useSignal(initial.proxy);

  const save = useAction(async () => {
    // Only what changed: the proxy comes without its password, which sending it back would lose.
    const old = stored.value;
    const changed = <T,>(value: T, before: T) => (value === before ? undefined : value);
    const body = {
      calls_per_minute: changed(Number(perMinute.value), old.calls_per_minute),
      calls_per_day: changed(Number(perDay.value), old.calls_per_day),
      server_calls_per_day: changed(Number(serverPerDay.value), old.server_calls_per_day),
      proxy: changed(proxy.value.trim(), old.proxy),
    };
    stored.value = await answer(api.PATCH("/api/server", { body }));
    proxy.value = stored.value.proxy;
  });

  const count = { type: "number", min: 0, required: true } as const;
  return (
    <Form onSubmit={save.run} onEdit={save.reset}>
      <p class="hint">{text.limitsText}</p>
      <TextField label={text.perMinute} value={perMinute} {...count} />
      <TextField label={text.perDay} value={perDay} {...count} />
      <TextField
        label={text.serverPerDay}
        hint={text.serverPerDayHint}
        value={serverPerDay}
        {...count}
      />
      <hr />
      <TextField
        label={text.proxy}
        hint={text.proxyHint}
        placeholder="http://127.0.0.1:7890"
        value={proxy}
        verbatim
      />
      <SaveButton action={save} />
    </Form>
  );
}
