import { useSignal } from "@preact/signals";
import { Check, Copy, KeyRound } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { Problem } from "../../../api/problem";
import { accessText } from "../../../i18n/access";
import { Screen } from "../../../shell/Screen";
import { Button } from "../../../ui/Button";
import { copy } from "../../../ui/copy";
import { Form, TextField } from "../../../ui/Form";
import { ProblemNotice } from "../../../ui/Notice";
import { Pending } from "../../../ui/State";
import { useAction } from "../../../ui/useAction";
import { useLoad } from "../../../ui/useLoad";
import { Group } from "../Group";
import { AccessRow } from "./AccessRow";

export function TokensScreen() {
  const text = accessText().tokens;
  const { data, problem, reload } = useLoad(() => answer(api.GET("/api/tokens")));
  const name = useSignal("");
  const [made, setMade] = useState<{ id: string; name: string; token: string }>();
  const make = useAction(async () => {
    setMade(await answer(api.POST("/api/tokens", { body: { name: name.value } })));
    name.value = "";
    reload();
  });
  async function revoke(id: string): Promise<void> {
    await answer(api.DELETE("/api/tokens/{id}", { params: { path: { id } } })).finally(reload);
    if (id === made?.id) setMade(undefined);
  }
  return (
    <Screen title={text.title} parent="/settings">
      {made ? (
        <NewToken {...made} onDone={() => setMade(undefined)} />
      ) : (
        <Form onSubmit={make.run}>
          <TextField
            label={text.name}
            hint={text.about}
            placeholder={text.example}
            value={name}
            maxLength={64}
            required
          />
          <ProblemNotice problem={make.problem} />
          <Button submit primary busy={make.busy} disabled={!name.value.trim()}>
            {text.make}
          </Button>
        </Form>
      )}
      {!data && <Pending problem={problem} retry={reload} />}
      {!!data?.items.length && (
        <Group title={text.yours}>
          <ul class="rows access-rows">
            {data.items.map((token) => (
              <AccessRow
                key={token.id}
                access={token}
                icon={KeyRound}
                name={token.name}
                words={text}
                revoke={() => revoke(token.id)}
              />
            ))}
          </ul>
        </Group>
      )}
    </Screen>
  );
}

function NewToken({ name, token, onDone }: { name: string; token: string; onDone: () => void }) {
  const text = accessText().tokens;
  const shown = useRef<HTMLElement>(null);
  const copying = useAction(async () => {
    if (!(await copy(token, shown.current as Node))) throw new Problem("not_copied");
  });
  return (
    <section class="card stack">
      <div class="secret-card" role="status">
        <h2>{name}</h2>
        <p class="hint">{text.once}</p>
        <code ref={shown}>{token}</code>
      </div>
      <ProblemNotice problem={copying.problem} />
      <div class="buttons">
        <Button onClick={onDone}>{text.done}</Button>
        <Button primary onClick={copying.run}>
          {copying.done ? <Check size={18} /> : <Copy size={18} />}
          <span aria-live="polite">{copying.done ? text.copied : text.copy}</span>
        </Button>
      </div>
    </section>
  );
}
