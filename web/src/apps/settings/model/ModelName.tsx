import type { Signal } from "@preact/signals";
import { formatNumber } from "../../../i18n/format";
import { modelText } from "../../../i18n/modelChooser";
import { Button } from "../../../ui/Button";
import { Select, TextField } from "../../../ui/Form";
import { Notice, ProblemNotice } from "../../../ui/Notice";
import { useAction } from "../../../ui/useAction";
import type { ModelCalls } from "./calls";

interface Props {
  calls: ModelCalls;
  name: Signal<string>;
  /** Left out for a provider that has no list of models. */
  connection?: () => { preset: string; url: string; key?: string };
}

/** The model's name: typed, or picked from the provider's own list. */
export function ModelName({ calls, name, connection }: Props) {
  const text = modelText();
  const list = useAction(calls.list);
  const models = list.result?.items ?? [];
  const options = models.map(({ name, context }): [string, string] => [
    name,
    context ? `${name} · ${text.context(formatNumber(context))}` : name,
  ]);
  return (
    <>
      <div class="stack tight">
        <TextField
          label={text.name}
          hint={connection ? undefined : text.nameHint}
          value={name}
          verbatim
          required
        />
        {connection && (
          <div class="buttons">
            <Button small busy={list.busy} onClick={() => list.run(connection())}>
              {text.list}
            </Button>
          </div>
        )}
      </div>
      <ProblemNotice problem={list.problem} />
      {list.done && models.length === 0 && <Notice>{text.noneListed}</Notice>}
      {models.length > 0 && (
        <Select
          label={text.listed}
          value={models.some((model) => model.name === name.value) ? name.value : ""}
          options={[["", text.pick], ...options]}
          onChange={(picked) => {
            name.value = picked;
          }}
        />
      )}
    </>
  );
}
