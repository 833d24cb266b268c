import { t } from "../../i18n";
import { Button } from "../../ui/Button";
import { account, needsSetup } from "../account";
import { replace } from "../route";
import { Welcome } from "./Welcome";

export function ExpiredLink({ kind }: { kind: "setup" | "sign-in" }) {
  const text = t().welcome;
  return (
    <Welcome title={text.expired} text={kind === "setup" ? text.expiredSetup : text.expiredSignIn}>
      {kind === "setup" && (
        <code>dianji account password {needsSetup.value ? "owner" : "NAME"}</code>
      )}
      {!needsSetup.value && (
        <Button primary onClick={() => replace("/chat")}>
          {account.value ? t().common.toChat : text.withPassword}
        </Button>
      )}
    </Welcome>
  );
}
