import { LogOut } from "lucide-preact";
import { useState } from "preact/hooks";
import { settingsText } from "../../i18n/settingsApp";
import { signOut } from "../../shell/account";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/Notice";
import { useAction } from "../../ui/useAction";
import { Confirm } from "./Confirm";

/** Asks first if signing out would delete unsent messages, or typing that a page has yet to get. */
export function SignOutButton({ unsent, unsaved }: { unsent: number; unsaved: number }) {
  const text = settingsText();
  const leave = useAction(signOut);
  const [asking, setAsking] = useState(false);
  // The last of them may arrive while the question is open.
  if (asking && unsent + unsaved === 0) setAsking(false);
  return (
    <>
      <ProblemNotice problem={leave.problem} />
      <Button
        busy={leave.busy}
        onClick={() => (unsent + unsaved > 0 ? setAsking(true) : leave.run())}
      >
        <LogOut size={18} />
        {text.signOut}
      </Button>
      {asking && (
        <Confirm
          title={text.signOutAsk}
          label={text.signOut}
          run={signOut}
          onClose={() => setAsking(false)}
        >
          {unsent > 0 && text.signOutLoses(unsent)} {unsaved > 0 && text.signOutLosesTyping}
        </Confirm>
      )}
    </>
  );
}
