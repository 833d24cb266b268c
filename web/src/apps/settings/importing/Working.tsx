import { FileText } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { importText } from "../../../i18n/importing";
import { thingText } from "../../../i18n/things";
import { Button } from "../../../ui/Button";
import { Progress } from "../../../ui/Progress";
import { State } from "../../../ui/State";
import type { Upload } from "./uploads";

const percent = (fraction: number) => `${Math.floor(fraction * 100)}%`;

export function Sending(props: { name: string; size: number; sent: number; onCancel: () => void }) {
  const { name, size, sent, onCancel } = props;
  const text = importText();
  useEffect(() => {
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, []);
  return (
    <Wait name={name} note={text.keepOpen} onCancel={onCancel}>
      <Progress
        label={text.sending}
        figure={percent(sent / (size || 1))}
        done={sent}
        total={size}
      />
    </Wait>
  );
}

export function Working({ upload, onCancel }: { upload: Upload; onCancel: () => void }) {
  const text = importText();
  const note = upload.state === "importing" ? text.mayLeave : text.nothingYet;
  return (
    <Wait name={upload.name} note={note} onCancel={onCancel}>
      <StageProgress upload={upload} />
    </Wait>
  );
}

export function StageProgress({ upload: { stage, fraction } }: { upload: Upload }) {
  return (
    <Progress
      key={stage}
      label={importText().stages[stage]}
      figure={fraction ? percent(fraction) : undefined}
      done={fraction}
      total={fraction ? 1 : 0}
    />
  );
}

function Wait(props: {
  name: string;
  note: string;
  onCancel: () => void;
  children: ComponentChildren;
}) {
  return (
    <State picture={<FileText size={32} />} title={props.name} text={props.note}>
      <div class="import-wide">{props.children}</div>
      <Button onClick={props.onCancel}>{thingText().cancel}</Button>
    </State>
  );
}
