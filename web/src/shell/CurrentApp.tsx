import { ChatScreen } from "../apps/chat/ChatScreen";
import { Pending } from "../ui/State";
import { ChatApp } from "./chats/ChatApp";
import { identityOf } from "./device";
import { HomeScreen } from "./home/HomeScreen";
import { lazy } from "./lazy";
import { OpenLink } from "./OpenLink";
import { Redirect } from "./Redirect";
import { routeParts } from "./route";
import type { SignedIn } from "./signedIn";

const MemoryApp = lazy(() => import("../apps/memory/MemoryApp").then((file) => file.MemoryApp));
const NotesApp = lazy(() => import("../apps/notes/NotesApp").then((file) => file.NotesApp));
const SettingsApp = lazy(() =>
  import("../apps/settings/SettingsApp").then((file) => file.SettingsApp),
);
const SearchScreen = lazy(() =>
  import("../apps/chat/search/SearchScreen").then((file) => file.SearchScreen),
);
const RemindersScreen = lazy(() =>
  import("../apps/reminders/RemindersScreen").then((file) => file.RemindersScreen),
);
const FirstModel = lazy(() => import("./welcome/FirstModel").then((file) => file.FirstModel));
const NoCompanion = lazy(() => import("./NoCompanion").then((file) => file.NoCompanion));

/** The screen that the address names. */
export function CurrentApp({ signedIn }: { signedIn: SignedIn }) {
  if (!signedIn.companions.value) {
    return <Pending problem={signedIn.problem.value} retry={signedIn.loadCompanions} />;
  }

  const [app = "", first, ...rest] = routeParts();
  if (app === "") return <HomeScreen signedIn={signedIn} />;
  if (app === "open" && first) return <OpenLink key={first} number={first} />;
  if (app === "welcome") return <FirstModel />;
  if (app === "reminders") return <RemindersScreen signedIn={signedIn} slug={first} />;
  if (app === "notes") return <NotesApp signedIn={signedIn} path={routeParts().slice(1)} />;
  if (app === "settings") return <SettingsApp signedIn={signedIn} page={first} slug={rest[0]} />;
  if (!["chats", "chat", "search", "memory"].includes(app)) return <Redirect to="/" />;

  const companion = first ? signedIn.companion(first) : signedIn.lastCompanion();
  if (!companion) return <NoCompanion signedIn={signedIn} slug={first} />;
  const { slug } = companion;
  if (app === "chats") return <ChatApp signedIn={signedIn} />;
  if (!first) return <Redirect to={`/${app}/${slug}`} />;
  if (app === "memory") {
    return (
      <MemoryApp
        key={identityOf(companion)}
        signedIn={signedIn}
        companion={companion}
        path={rest}
      />
    );
  }
  return (
    <ChatApp signedIn={signedIn} slug={slug}>
      {app === "search" ? (
        <SearchScreen key={identityOf(companion)} companion={companion} />
      ) : (
        <ChatScreen
          key={identityOf(companion)}
          signedIn={signedIn}
          companion={companion}
          messageId={rest[0] || undefined}
        />
      )}
    </ChatApp>
  );
}
