import type { Signal } from "@preact/signals";
import { answer, api } from "../../../api/client";
import { t } from "../../../i18n";
import { formatNumber } from "../../../i18n/format";
import { Button } from "../../../ui/Button";
import { Select, TextField } from "../../../ui/Form";
import { Notice, ProblemNotice } from "../../../ui/Notice";
import { useAction } from "../../../ui/useAction";

interface Props {
  name: Signal<string>;
  /** Left out for a provider that has no list of models. */
  connection?: () => { preset: string; url: string; key?: string };
}

/** The model's name: typed, or picked from the provider's own list. */
export function ModelName({ name, connection }: Props) {
  const text = t().model;
  const list = useAction(async (body: ReturnType<NonNullable<Props["connection"]>>) => {
    const { items } = await answer(api.POST("/api/model/list", { body }));
    return items;
  });
  const models = list.result ?? [];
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
