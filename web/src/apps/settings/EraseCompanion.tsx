import { changesOf } from "../../api/changes";
import { t } from "../../i18n";
import { deleteCompanion } from "../../shell/companions";
import { replace } from "../../shell/route";
import type { SignedIn } from "../../shell/signedIn";
import { toast } from "../../ui/Toast";
import { EraseSheet } from "../memory/EraseSheet";
import { EVERYTHING, isSending } from "./export/downloads";
import { ExportFirst } from "./export/Exports";

interface Props {
  signedIn: SignedIn;
  companion: { slug: string; name: string };
  /** Where to go afterwards, from a screen that is about this companion. */
  thenGo?: string;
  onClose: () => void;
}

export function EraseCompanion({ signedIn, companion, thenGo, onClose }: Props) {
  const text = t().companions;
  const { slug, name } = companion;
  async function erase(): Promise<void> {
    await deleteCompanion(slug, { erase: true });
    signedIn.drop(slug);
    toast(t().common.erased);
    if (thenGo) replace(thenGo);
  }
  return (
    <EraseSheet
      title={text.eraseTitle(name)}
      choice={String(changesOf(slug).value)}
      preview={() => deleteCompanion(slug, { erase: true, dry_run: true })}
      erase={erase}
      waits={isSending(EVERYTHING)}
      onClose={onClose}
    >
      <p>{text.personaGoes}</p>
      <ExportFirst />
    </EraseSheet>
  );
}
