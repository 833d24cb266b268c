import { useEffect, useMemo } from "preact/hooks";
import { ChatScreen } from "../apps/chat/ChatScreen";
import { Pending } from "../ui/State";
import { Toasts } from "../ui/Toast";
import { useLoad } from "../ui/useLoad";
import { account, loadAccount } from "./account";
import { lazy } from "./lazy";
import { NoCompanion } from "./NoCompanion";
import { Redirect } from "./Redirect";
import { route, routeParts } from "./route";
import { SignedIn } from "./signedIn";
import { FirstModel } from "./welcome/FirstModel";
import { Setup } from "./welcome/Setup";
import { SignIn, SignInByLink } from "./welcome/SignIn";

const MemoryApp = lazy(() => import("../apps/memory/MemoryApp").then((file) => file.MemoryApp));
const SettingsApp = lazy(() =>
  import("../apps/settings/SettingsApp").then((file) => file.SettingsApp),
);

export function App() {
  const start = useLoad(loadAccount);
  if (!start.data) return <Pending problem={start.problem} retry={start.reload} />;

  const [, link, token = ""] = /^(setup|sign-in)=(.*)$/.exec(route.value) ?? [];
  if (link === "setup") return <Setup key={token} token={token} />;
  if (link === "sign-in") return <SignInByLink key={token} token={token} />;
  if (!account.value) return <SignIn />;
  return <Apps key={account.value.name} accountName={account.value.name} />;
}

function Apps({ accountName }: { accountName: string }) {
  const signedIn = useMemo(() => new SignedIn(accountName), [accountName]);
  useEffect(() => () => signedIn.close(), [signedIn]);
  return (
    <>
      <CurrentApp signedIn={signedIn} />
      <Toasts />
    </>
  );
}

function CurrentApp({ signedIn }: { signedIn: SignedIn }) {
  if (!signedIn.companions.value) {
    return <Pending problem={signedIn.problem.value} retry={signedIn.loadCompanions} />;
  }

  const [app, first, ...rest] = routeParts();
  if (app === "welcome") return <FirstModel />;
  if (app === "new-companion") return <Redirect to="/settings/new" />;
  if (app === "settings") return <SettingsApp signedIn={signedIn} page={first} slug={rest[0]} />;
  if ((app === "chat" || app === "memory") && first) {
    const companion = signedIn.companion(first);
    if (!companion) return <NoCompanion signedIn={signedIn} slug={first} />;
    if (app === "memory") return <MemoryApp key={first} slug={first} path={rest} />;
    return (
      <ChatScreen
        key={first}
        signedIn={signedIn}
        companion={companion}
        messageId={rest[0] || undefined}
      />
    );
  }
  const last = signedIn.lastCompanion();
  return last ? <Redirect to={`/chat/${last.slug}`} /> : <NoCompanion signedIn={signedIn} />;
}
