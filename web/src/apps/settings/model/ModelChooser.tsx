import { useSignal } from "@preact/signals";
import { Cpu, KeyRound, Server } from "lucide-preact";
import { answer, api } from "../../../api/client";
import type { Model, Preset } from "../../../api/types";
import { t } from "../../../i18n";
import { classes } from "../../../ui/classes";
import { Form } from "../../../ui/Form";
import { RowIcon } from "../../../ui/Row";
import { Pending } from "../../../ui/State";
import { useAction } from "../../../ui/useAction";
import { useLoad } from "../../../ui/useLoad";
import { SaveButton } from "../SaveButton";
import { BuiltInModel } from "./BuiltInModel";
import { OwnModel } from "./OwnModel";
import "./model.css";

const ICONS = { server: Server, built_in: Cpu, own: KeyRound };

const loadModel = () => answer(api.GET("/api/model"));

/** The choice of a model. At first run, `onDone` leads on to the chat. */
export function ModelChooser({ onDone }: { onDone?: () => void }) {
  const { data, problem, reload } = useLoad(() =>
    Promise.all([loadModel(), answer(api.GET("/api/model/presets"))]),
  );
  if (!data) return <Pending problem={problem} retry={reload} />;
  return <Choices model={data[0]} presets={data[1].items} onChange={reload} onDone={onDone} />;
}

function Choices(props: {
  model: Model;
  presets: Preset[];
  onChange: () => void;
  onDone?: () => void;
}) {
  const text = t().model;
  const { model, onChange, onDone } = props;
  const chosen = useSignal(model.source);
  const sources: Model["source"][] = ["built_in", "own"];
  if (model.server_has_model) sources.unshift("server");
  const onSaved = onDone ?? onChange;
  const label = onDone && t().common.startChat;

  return (
    <div class="stack">
      <div class="choices stack" role="radiogroup" aria-label={text.title}>
        {sources.map((source) => (
          <label key={source} class={classes("choice", { chosen: chosen.value === source })}>
            <input
              class="cover"
              type="radio"
              name="source"
              checked={chosen.value === source}
              onChange={() => {
                chosen.value = source;
              }}
            />
            <RowIcon icon={ICONS[source]} />
            <span class="row-text">
              <strong>
                {text[source]}
                {!onDone && model.source === source && <span class="tag">{text.inUse}</span>}
              </strong>
              <span class="hint">{text.about[source]}</span>
            </span>
          </label>
        ))}
      </div>
      {chosen.value === "server" && model.preset && <p class="hint">{text.forgetsOwn}</p>}
      {chosen.value === "server" && <ServerModel label={label ?? text.use} onSaved={onSaved} />}
      {chosen.value === "built_in" && (
        <BuiltInModel inUse={model.source === "built_in"} onChange={onChange} onDone={onDone} />
      )}
      {chosen.value === "own" && (
        <OwnModel model={model} presets={props.presets} label={label} onSaved={onSaved} />
      )}
    </div>
  );
}

function ServerModel({ label, onSaved }: { label: string; onSaved: () => void }) {
  const use = useAction(async () => {
    await answer(api.DELETE("/api/model"));
    onSaved();
  });
  return (
    <Form onSubmit={use.run}>
      <SaveButton action={use} label={label} />
    </Form>
  );
}
