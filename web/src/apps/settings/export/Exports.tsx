import { Beer, FileText, Package } from "lucide-preact";
import { exportText } from "../../../i18n/export";
import { Group } from "../Group";
import { DownloadRow } from "./DownloadRow";
import { EVERYTHING } from "./downloads";

export function ExportEverything() {
  const { everything, everythingDetail } = exportText();
  return (
    <DownloadRow address={EVERYTHING} icon={Package} title={everything} detail={everythingDetail} />
  );
}

/** For the sheet that erases a companion or the account. */
export function ExportFirst() {
  const { first, firstDetail } = exportText();
  return (
    <div class="rows export-first">
      <DownloadRow address={EVERYTHING} icon={Package} title={first} detail={firstDetail} />
    </div>
  );
}

export function ChatExports({ slug }: { slug: string }) {
  const text = exportText();
  const address = `/api/companions/${slug}/export?format=`;
  return (
    <Group title={text.chat} note={text.chatNote}>
      <div class="rows">
        <DownloadRow
          address={`${address}markdown`}
          icon={FileText}
          title={text.markdown}
          detail={text.markdownDetail}
        />
        <DownloadRow
          address={`${address}sillytavern`}
          icon={Beer}
          title={text.sillytavern}
          detail={text.sillytavernDetail}
        />
      </div>
    </Group>
  );
}
