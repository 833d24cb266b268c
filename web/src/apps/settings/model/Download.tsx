import { useSignal } from "@preact/signals";
import { ArrowDownToLine } from "lucide-preact";
import { answer, api } from "../../../api/client";
import type { LocalModel } from "../../../api/types";
import { t } from "../../../i18n";
import { formatBytes } from "../../../i18n/format";
import { account } from "../../../shell/account";
import { Button } from "../../../ui/Button";
import { Form, More, TextField } from "../../../ui/Form";
import { ProblemNotice } from "../../../ui/Notice";
import { Progress } from "../../../ui/Progress";
import { useAction } from "../../../ui/useAction";
import { useLoad } from "../../../ui/useLoad";

export interface Source {
  mirror?: string;
  folder?: string;
}

export const startDownload = (which: "chat" | "encoder" | "reranker", body: Source) =>
  answer(api.POST("/api/local-models/{which}", { params: { path: { which } }, body }));

export const isBusy = (model: LocalModel) =>
  model.state === "downloading" || model.state === "converting";

export function useBuiltInModel() {
  return useLoad(
    () => answer(api.GET("/api/local-models")),
    ({ chat }) => isBusy(chat),
  );
}

export function DownloadProgress({ model, label }: { model: LocalModel; label: string }) {
  if (model.state === "converting") {
    return <Progress label={t().model.converting} done={0} total={0} />;
  }
  const { done_bytes: done, total_bytes: total } = model;
  const figure = `${formatBytes(done)} / ${formatBytes(total)}`;
  return <Progress label={label} figure={figure} done={done} total={total} />;
}

/** Gets a local model that is not ready: from the hub, or for the administrator, from elsewhere. */
export function Download(props: {
  model: LocalModel;
  mirror: string;
  onStart: (source: Source) => Promise<void>;
}) {
  const text = t().model;
  const { model } = props;
  const mirror = useSignal(props.mirror);
  const folder = useSignal("");
  const start = useAction(() =>
    props.onStart({ mirror: mirror.value.trim(), folder: folder.value.trim() || undefined }),
  );
  const busy = isBusy(model);
  const label = folder.value.trim()
    ? text.useFolder
    : text.download(formatBytes(model.total_bytes));
  return (
    <Form onSubmit={start.run}>
      {busy && <DownloadProgress model={model} label={text.downloading} />}
      <ProblemNotice problem={start.problem ?? (model.state === "failed" ? model.problem : null)} />
      {account.value?.is_admin && (
        <More
          label={text.otherSource}
          open={model.state === "failed" || !!props.mirror || undefined}
        >
          <TextField
            label={text.mirror}
            hint={text.mirrorHint}
            placeholder="https://hf-mirror.com"
            value={mirror}
            type="url"
            verbatim
          />
          <TextField
            label={text.folder}
            hint={text.folderHint(model.name)}
            value={folder}
            verbatim
          />
          {busy && (
            <Button submit busy={start.busy}>
              {text.switchSource}
            </Button>
          )}
        </More>
      )}
      {!busy && (
        <Button submit primary busy={start.busy}>
          {!start.busy && <ArrowDownToLine size={18} />}
          {label}
        </Button>
      )}
    </Form>
  );
}
