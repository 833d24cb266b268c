import { useSignal } from "@preact/signals";
import { answer, api } from "../../../api/client";
import type { Model, Preset } from "../../../api/types";
import { language, t } from "../../../i18n";
import { account } from "../../../shell/account";
import { Button } from "../../../ui/Button";
import { Form, More, Select, TextField } from "../../../ui/Form";
import { Notice, ProblemNotice } from "../../../ui/Notice";
import { useAction } from "../../../ui/useAction";
import { SaveButton } from "../SaveButton";
import { ModelName } from "./ModelName";

interface Props {
  model: Model;
  presets: Preset[];
  label?: string;
  onSaved: () => void;
}

const numberOrNone = (text: string) => (text.trim() ? Number(text) : undefined);

export function OwnModel({ model, presets, label, onSaved }: Props) {
  const text = t().model;
  const stored = model.preset ? model : undefined;
  const presetId = useSignal(stored?.preset ?? presets[0]?.id ?? "");
  const preset = presets.find(({ id }) => id === presetId.value);
  const url = useSignal(stored?.url ?? preset?.url ?? "");
  const key = useSignal("");
  const name = useSignal(stored?.name ?? "");
  const budget = useSignal(String(stored?.budget ?? ""));
  const temperature = useSignal(String(stored?.temperature ?? ""));

  const connection = () => ({
    preset: presetId.value,
    url: url.value.trim(),
    key: key.value.trim() || undefined,
  });
  const body = () => ({
    ...connection(),
    name: name.value.trim(),
    budget: numberOrNone(budget.value),
    temperature: numberOrNone(temperature.value),
  });
  const test = useAction(() => answer(api.POST("/api/model/test", { body: body() })));
  const save = useAction(async () => {
    url.value = (await answer(api.PUT("/api/model", { body: body() }))).url ?? "";
    key.value = "";
    onSaved();
  });
  function edited(): void {
    test.reset();
    save.reset();
  }
  function choosePreset(id: string): void {
    presetId.value = id;
    url.value = presets.find((other) => other.id === id)?.url ?? "";
    // One provider's key must not go to another.
    for (const field of [key, name, budget]) field.value = "";
  }
  function chooseUrl(chosen: string): void {
    url.value = chosen;
    edited();
  }

  const keyIsKept = stored?.has_key && stored.url === url.value.trim();
  const restricted = !account.value?.is_admin && (preset?.local || !preset?.url);
  return (
    <Form onSubmit={save.run} onEdit={edited}>
      <Select
        label={text.provider}
        hint={restricted ? text.restricted : undefined}
        value={presetId.value}
        options={presets.map((one) => [one.id, language.value === "zh" ? one.name_zh : one.name])}
        onChange={choosePreset}
      />
      <div class="stack tight">
        <TextField
          label={text.url}
          placeholder="https://example.com/v1"
          value={url}
          type="url"
          verbatim
          required
        />
        {preset && <OtherUrls preset={preset} current={url.value} onChoose={chooseUrl} />}
      </div>
      <TextField
        label={text.key}
        hint={text.keyHint}
        placeholder={keyIsKept ? text.keyKept : preset?.needs_key ? "" : t().common.optional}
        value={key}
        type="password"
        autocomplete="new-password"
        required={preset?.needs_key && !keyIsKept}
      />
      <ModelName
        key={`${presetId.value} ${url.value}`}
        name={name}
        connection={preset?.lists_models ? connection : undefined}
      />
      <More label={text.advanced}>
        <TextField
          label={text.budget}
          hint={text.budgetHint}
          placeholder={String(preset?.budget ?? "")}
          value={budget}
          type="number"
          min={1500}
          max={1_000_000}
        />
        <TextField
          label={text.temperature}
          hint={text.temperatureHint}
          placeholder={t().common.optional}
          value={temperature}
          type="number"
          min={0}
          max={2}
          step="any"
        />
      </More>
      <ProblemNotice problem={test.problem} />
      {test.result && <Notice tone="good">{text.works(test.result.milliseconds)}</Notice>}
      <SaveButton action={save} label={label}>
        <Button busy={test.busy} disabled={!url.value || !name.value} onClick={test.run}>
          {text.test}
        </Button>
      </SaveButton>
    </Form>
  );
}

function OtherUrls(props: { preset: Preset; current: string; onChoose: (url: string) => void }) {
  const { preset } = props;
  if (preset.other_urls.length === 0) return null;
  const usual = { url: preset.url, label: t().model.usualUrl, label_zh: t().model.usualUrl };
  return (
    <div class="buttons">
      {[usual, ...preset.other_urls].map(({ url, label, label_zh }) => (
        <button
          key={url}
          type="button"
          class="button small"
          aria-pressed={url === props.current}
          onClick={() => props.onChoose(url)}
        >
          {language.value === "zh" ? label_zh : label}
        </button>
      ))}
    </div>
  );
}
