import { useSignal } from "@preact/signals";
import type { Model, Preset } from "../../../api/types";
import { language, t } from "../../../i18n";
import { modelText } from "../../../i18n/modelChooser";
import { account } from "../../../shell/account";
import { Button } from "../../../ui/Button";
import { Form, More, Segments, Select, TextField } from "../../../ui/Form";
import { Notice, ProblemNotice } from "../../../ui/Notice";
import { useAction } from "../../../ui/useAction";
import { SaveButton } from "../SaveButton";
import type { ModelCalls } from "./calls";
import { ModelName } from "./ModelName";

interface Props {
  calls: ModelCalls;
  model: Model;
  /** For a companion: the account's model, whose key serves at the same address. */
  lender?: Model;
  presets: Preset[];
  label?: string;
  onSaved: () => void;
}

const SEES = ["auto", "yes", "no"] as const;

const hasKeyFor = (model: Model | undefined, url: string) =>
  model?.has_key && model.url?.replace(/\/+$/, "") === url.trim().replace(/\/+$/, "");

const numberOrNone = (text: string) => (text.trim() ? Number(text) : undefined);

export function OwnModel({ calls, model, lender, presets, label, onSaved }: Props) {
  const text = modelText();
  const stored = model.preset ? model : undefined;
  const start = model.imported ?? stored;
  const presetId = useSignal(start?.preset ?? presets[0]?.id ?? "");
  const preset = presets.find(({ id }) => id === presetId.value);
  const url = useSignal(start?.url ?? preset?.url ?? "");
  const key = useSignal("");
  const name = useSignal(start?.name ?? "");
  const budget = useSignal(String(start?.budget ?? ""));
  const temperature = useSignal(String(start?.temperature ?? ""));
  const sees = useSignal(start?.sees ?? "auto");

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
    sees: sees.value,
  });
  const test = useAction(() => calls.test(body()));
  const save = useAction(async () => {
    url.value = (await calls.chooseOwn(body())).url ?? "";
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

  const keyIsKept = model.source !== "account" && hasKeyFor(stored, url.value);
  const keyIsLent = hasKeyFor(lender, url.value);
  const withoutKey = keyIsKept ? text.keyKept : keyIsLent && text.keyLent;
  const blind = stored?.blind && stored.name === name.value.trim() && sees.value === "auto";
  const restricted = !account.value?.is_admin && (preset?.local || !preset?.url);
  return (
    <Form onSubmit={save.run} onEdit={edited}>
      {model.imported && <Notice>{text.imported}</Notice>}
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
        placeholder={withoutKey || (preset?.needs_key ? "" : t().common.optional)}
        value={key}
        type="password"
        autocomplete="new-password"
        required={preset?.needs_key && !withoutKey}
      />
      <ModelName
        key={`${presetId.value} ${url.value}`}
        calls={calls}
        name={name}
        connection={preset?.lists_models ? connection : undefined}
      />
      <div class="field stack tight">
        <Segments
          label={text.sees}
          value={sees.value}
          options={SEES.map((option) => [option, text.seesOptions[option]])}
          onChange={(chosen) => {
            sees.value = chosen;
          }}
        />
        {blind ? (
          <Notice>{text.blind + text.blindSave}</Notice>
        ) : (
          <p class="hint">{text.seesHints[sees.value]}</p>
        )}
      </div>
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
  const usual = { url: preset.url, label: modelText().usualUrl, label_zh: modelText().usualUrl };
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
