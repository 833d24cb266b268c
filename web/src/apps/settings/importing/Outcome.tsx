import { Check } from "lucide-preact";
import { useState } from "preact/hooks";
import { t } from "../../../i18n";
import { importText } from "../../../i18n/importing";
import { replace } from "../../../shell/route";
import type { SignedIn } from "../../../shell/signedIn";
import { Button } from "../../../ui/Button";
import { State } from "../../../ui/State";
import { CompanionAvatar } from "../companion/CompanionAvatar";
import type { Importing } from "./importing";
import { Undo } from "./PastImports";
import { Remarks } from "./Remarks";
import type { Imported } from "./uploads";

export function Outcome(props: { signedIn: SignedIn; importing: Importing; result: Imported }) {
  const { signedIn, importing, result } = props;
  const { kind, added, skipped, batch } = result;
  const text = importText();
  const companion = signedIn.companion(result.companion ?? undefined);
  const [undoing, setUndoing] = useState(false);
  const name = companion?.name ?? "";
  const picture = companion ? <CompanionAvatar {...companion} size="large" /> : <Check size={32} />;
  const title = added > 0 || batch ? text.done : text.nothingNew;
  const told = added > 0 || batch ? text.outcome[kind](added, name) : text.known(0, skipped);
  const chat = companion ? `/chat/${companion.slug}` : "/chats";
  return (
    <>
      <State picture={picture} title={title} text={told}>
        <div class="import-wide stack tight">
          <Button primary onClick={() => replace(kind === "notes" ? "/notes" : chat)}>
            {kind === "notes" ? text.toNotes : t().common.toChat}
          </Button>
          <Button onClick={() => importing.forget()}>{text.another}</Button>
          {batch && (
            <button type="button" class="quiet-link" onClick={() => setUndoing(true)}>
              {text.undoThis}
            </button>
          )}
        </div>
      </State>
      <Remarks of={{ ...result, notes: [], left_out: {}, counts: {} }} />
      {undoing && batch && (
        <Undo id={batch} onUndone={() => importing.forget()} onClose={() => setUndoing(false)} />
      )}
    </>
  );
}
