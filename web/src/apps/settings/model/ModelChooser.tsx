import { useSignal } from "@preact/signals";
import { Cpu, KeyRound, Server, UserRound } from "lucide-preact";
import { answer, api } from "../../../api/client";
import type { Model, Preset } from "../../../api/types";
import { t } from "../../../i18n";
import { modelText } from "../../../i18n/modelChooser";
import { classes } from "../../../ui/classes";
import { Form } from "../../../ui/Form";
import { Notice } from "../../../ui/Notice";
import { RowIcon } from "../../../ui/Row";
import { Pending } from "../../../ui/State";
import { useAction } from "../../../ui/useAction";
import { useLoad } from "../../../ui/useLoad";
import { SaveButton } from "../SaveButton";
import { BuiltInModel } from "./BuiltInModel";
import { type ModelCalls, modelCalls } from "./calls";
import { OwnModel } from "./OwnModel";
import "../cards.css";
import "./model.css";

const ICONS = { server: Server, built_in: Cpu, own: KeyRound, account: UserRound };

/** The account's model, or with `slug` a companion's. At first run, `onDone` leads on. */
export function ModelChooser({ slug, onDone }: { slug?: string; onDone?: () => void }) {
  const calls = modelCalls(slug);
  const { data, problem, reload } = useLoad(async () => {
    const [model, lender, { items: presets }] = await Promise.all([
      calls.read(),
      slug ? modelCalls().read() : undefined,
      answer(api.GET("/api/model/presets")),
    ]);
    return { model, lender, presets };
  });
  if (!data) return <Pending problem={problem} retry={reload} />;
  return <Choices {...data} calls={calls} onChange={reload} onDone={onDone} />;
}

function Choices(props: {
  calls: ModelCalls;
  model: Model;
  lender?: Model;
  presets: Preset[];
  onChange: () => void;
  onDone?: () => void;
}) {
  const text = modelText();
  const { calls, model, lender, onChange, onDone } = props;
  const chosen = useSignal(model.imported ? "own" : model.source);
  const sources: Model["source"][] = ["built_in", "own"];
  if (lender) sources.unshift("account");
  else if (model.server_has_model) sources.unshift("server");
  const onSaved = onDone ?? onChange;
  const givesUpOwn = chosen.value === "account" && model.source !== "account";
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
      {chosen.value === "server" && model.source === "server" && model.blind && (
        <Notice>{text.blind + text.blindUse}</Notice>
      )}
      {givesUpOwn && model.preset && <p class="hint">{text.forgetsCompanions}</p>}
      {(chosen.value === "server" || givesUpOwn) && (
        <NextInLine calls={calls} label={label ?? text.use} onSaved={onSaved} />
      )}
      {chosen.value === "built_in" && (
        <BuiltInModel
          calls={calls}
          inUse={model.source === "built_in"}
          onChange={onChange}
          onDone={onDone}
        />
      )}
      {chosen.value === "own" && (
        <OwnModel
          calls={calls}
          model={model}
          lender={lender}
          presets={props.presets}
          label={label}
          onSaved={onSaved}
        />
      )}
    </div>
  );
}

/** Forgets the model, so that the account's or the server's answers. */
function NextInLine({
  calls,
  label,
  onSaved,
}: {
  calls: ModelCalls;
  label: string;
  onSaved: () => void;
}) {
  const use = useAction(async () => {
    await calls.forget();
    onSaved();
  });
  return (
    <Form onSubmit={use.run}>
      <SaveButton action={use} label={label} />
    </Form>
  );
}
