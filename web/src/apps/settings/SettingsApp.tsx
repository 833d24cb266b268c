import { t } from "../../i18n";
import { account } from "../../shell/account";
import { UnknownCompanion } from "../../shell/Detours";
import { Screen } from "../../shell/Screen";
import type { SignedIn } from "../../shell/signedIn";
import { AccountScreen } from "./AccountScreen";
import { IndexScreen } from "./IndexScreen";
import { ModelChooser } from "./model/ModelChooser";
import { PersonaScreen } from "./PersonaScreen";
import { PhoneScreen } from "./PhoneScreen";
import { ServerScreen } from "./ServerScreen";
import { SettingsHome } from "./SettingsHome";
import "./settings.css";

export function SettingsApp(props: { signedIn: SignedIn; page?: string; slug?: string }) {
  const { signedIn, page, slug } = props;
  const me = account.value;
  if (!me) return null;

  if (page === "persona" || page === "index") {
    const companion = signedIn.companion(slug);
    if (!companion) return <UnknownCompanion />;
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
  if (page === "phone") return <PhoneScreen isAdmin={me.is_admin} />;
  if (page === "server" && me.is_admin) return <ServerScreen />;
  return <SettingsHome me={me} companion={signedIn.lastCompanion()} />;
}
