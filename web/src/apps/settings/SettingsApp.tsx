import { t } from "../../i18n";
import { account } from "../../shell/account";
import { NoCompanion } from "../../shell/NoCompanion";
import { Screen } from "../../shell/Screen";
import type { SignedIn } from "../../shell/signedIn";
import { AccountScreen } from "./AccountScreen";
import { IndexScreen } from "./IndexScreen";
import { LeaveScreen } from "./LeaveScreen";
import { ModelChooser } from "./model/ModelChooser";
import { PersonaScreen } from "./PersonaScreen";
import { PhoneScreen } from "./PhoneScreen";
import { RemoveScreen } from "./RemoveScreen";
import { ServerScreen } from "./ServerScreen";
import { SettingsHome } from "./SettingsHome";
import { TrashScreen } from "./TrashScreen";
import "./settings.css";

export function SettingsApp(props: { signedIn: SignedIn; page?: string; slug?: string }) {
  const { signedIn, page, slug } = props;
  const me = account.value;
  if (!me) return null;

  if (page === "persona" || page === "index" || page === "remove") {
    const companion = signedIn.companion(slug);
    if (!companion) return <NoCompanion signedIn={signedIn} slug={slug} />;
    if (page === "remove")
      return <RemoveScreen key={slug} signedIn={signedIn} companion={companion} />;
    if (page === "index") return <IndexScreen key={slug} companion={companion} />;
    return <PersonaScreen key={slug} signedIn={signedIn} companion={companion} />;
  }
  if (page === "model") {
    return (
      <Screen title={t().model.title} parent="/settings">
        <ModelChooser />
      </Screen>
    );
  }
  if (page === "account") return <AccountScreen me={me} />;
  if (page === "trash") return <TrashScreen signedIn={signedIn} />;
  if (page === "leave") return <LeaveScreen />;
  if (page === "phone") return <PhoneScreen isAdmin={me.is_admin} />;
  if (page === "server" && me.is_admin) return <ServerScreen />;
  return <SettingsHome me={me} companion={signedIn.lastCompanion()} />;
}
