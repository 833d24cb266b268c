import { language, t } from "../../../i18n";
import { modelText } from "../../../i18n/modelChooser";
import { Button } from "../../../ui/Button";
import { Notice, ProblemNotice } from "../../../ui/Notice";
import { Pending } from "../../../ui/State";
import { useAction } from "../../../ui/useAction";
import type { ModelCalls } from "./calls";
import { Download, isBusy, type Source, startDownload, useBuiltInModel } from "./Download";

interface Props {
  calls: ModelCalls;
  inUse: boolean;
  onChange: () => void;
  onDone?: () => void;
}

export function BuiltInModel({ calls, inUse, onChange, onDone }: Props) {
  const text = modelText();
  const local = useBuiltInModel();
  const use = useAction(async () => {
    await calls.chooseBuiltIn();
    (onDone ?? onChange)();
  });
  async function download(body: Source): Promise<void> {
    await startDownload("chat", body);
    await calls.chooseBuiltIn();
    local.reload();
    onChange();
  }

  if (!local.data) return <Pending problem={local.problem} retry={local.reload} />;
  const model = local.data.chat;
  const ready = model.state === "ready";
  // Once a stand-in is here, the model for this language can still be tried for.
  const offered = ready ? local.data.wanted : model;
  const onItsWay = ready || isBusy(model);
  const firstRunLabel = ready ? t().common.startChat : text.chatMeanwhile;
  return (
    <div class="stack">
      <div class="card stack tight">
        <h2>{model.name.split("/").at(-1)}</h2>
        <p class="hint">{text.small}</p>
        {ready && <p class="good-news">{t().model.ready}</p>}
      </div>
      {onItsWay && model.language !== language.value && <Notice>{text.otherLanguage}</Notice>}
      {offered.state !== "ready" && (
        <Download model={offered} mirror={local.data.mirror} onStart={download} />
      )}
      <ProblemNotice problem={use.problem ?? local.problem} />
      {onItsWay && (onDone || !inUse) && (
        <Button primary={ready} busy={use.busy} onClick={use.run}>
          {onDone ? firstRunLabel : text.use}
        </Button>
      )}
    </div>
  );
}
