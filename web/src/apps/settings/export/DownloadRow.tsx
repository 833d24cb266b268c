import { Download, type LucideIcon } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { exportText } from "../../../i18n/export";
import { formatBytes } from "../../../i18n/format";
import { Notice } from "../../../ui/Notice";
import { Progress } from "../../../ui/Progress";
import { RowIcon } from "../../../ui/Row";
import { download, downloads, forget, isSending } from "./downloads";
import "./export.css";

interface Props {
  address: string;
  icon: LucideIcon;
  title: string;
  detail: string;
}

const size = (bytes: number) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : formatBytes(bytes));

export function DownloadRow({ address, icon, title, detail }: Props) {
  const text = exportText();
  const { state, bytes = 0 } = downloads.value[address] ?? {};
  useLayoutEffect(() => forget(address), [address]);
  return (
    <div class="download">
      <button
        type="button"
        class="row"
        aria-disabled={isSending(address)}
        onClick={() => download(address)}
      >
        <RowIcon icon={icon} />
        <span class="row-text">
          <span>{title}</span>
          <span class="hint">{detail}</span>
        </span>
        <Download size={18} />
      </button>
      {state === "sending" && (
        <Progress label={text.sending} figure={bytes ? size(bytes) : ""} done={0} total={0} />
      )}
      {state === "sent" && <Notice tone="good">{text.sent(size(bytes))}</Notice>}
      {state === "cut_off" && <Notice tone="bad">{text.cutOff}</Notice>}
      {state === "unknown" && <Notice tone="bad">{text.unknown}</Notice>}
    </div>
  );
}
