import { t } from "../../i18n";
import { DownloadProgress, isBusy } from "../settings/model/Download";
import { IndexProgress, useIndex } from "../settings/useIndex";

// A few new messages are always waiting for their vectors; that is no news.
const BACKLOG_WORTH_SHOWING = 50;

export function IndexLine({ slug }: { slug: string }) {
  const { data } = useIndex(slug);
  if (!data?.encoder) return null;
  if (isBusy(data.encoder)) {
    return (
      <div class="index-line">
        <DownloadProgress model={data.encoder} label={t().chat.encoderDownloading} />
      </div>
    );
  }
  if (data.encoder.state !== "ready") return null;
  if (data.messages - data.embedded < BACKLOG_WORTH_SHOWING) return null;
  return (
    <div class="index-line">
      <IndexProgress messages={data.messages} embedded={data.embedded} />
    </div>
  );
}
