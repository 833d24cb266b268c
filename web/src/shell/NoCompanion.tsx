import { UserRoundPlus, UserRoundSearch } from "lucide-preact";
import { TrashedCompanions, useCompanionTrash } from "../apps/settings/TrashScreen";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { ProblemNotice } from "../ui/Notice";
import { State } from "../ui/State";
import { useAction } from "../ui/useAction";
import { addSample } from "./companions";
import { go, replace } from "./route";
import { Screen } from "./Screen";
import type { SignedIn } from "./signedIn";

/** For an account with no companion, and for an address whose `slug` names none, or none now. */
export function NoCompanion({ signedIn, slug }: { signedIn: SignedIn; slug?: string }) {
  const text = t().companions;
  const sample = useAction(() => addSample(signedIn));
  const trash = useCompanionTrash(signedIn).data ?? [];
  const others = !!signedIn.lastCompanion();
  const named = trash.filter((one) => one.slug === slug);
  const restorable = named.length > 0;
  const Picture = slug ? UserRoundSearch : UserRoundPlus;
  const why = restorable ? text.inTrash : text.unknown;
  return (
    <Screen title={t().common.appName} parent="/">
      <State picture={<Picture size={32} />} {...(slug ? why : text.none)}>
        <div class="stack ways-on">
          <TrashedCompanions signedIn={signedIn} items={named} />
          {others && (
            <Button primary={!restorable} onClick={() => replace("/chat")}>
              {t().common.toChat}
            </Button>
          )}
          <Button primary={!others && !restorable} onClick={() => go("/settings/new")}>
            {t().settings.newCompanion}
          </Button>
          {!others && (
            <Button busy={sample.busy} onClick={sample.run}>
              {text.addSample}
            </Button>
          )}
          <ProblemNotice problem={sample.problem} />
        </div>
      </State>
      {!others && !restorable && <TrashedCompanions signedIn={signedIn} items={trash} />}
    </Screen>
  );
}
