import { render } from "preact";
import "./ui/tokens.css";
import "./ui/base.css";
import "./ui/controls.css";
import "./ui/backgrounds.css";
import "./ui/wallpapers.css";
import "./shell/frame.css";
import { App } from "./shell/App";
import { announceUnread } from "./shell/chats/unread";
import { lazy } from "./shell/lazy";
import { followNotifications } from "./shell/pwa/notifications";
import { registerWorker } from "./shell/pwa/register";
import { followTheme } from "./shell/theme";
import { followViewport } from "./shell/viewport";

const SharedPage = lazy(() =>
  import("./apps/notes/preview/SharedPage").then((file) => file.SharedPage),
);
const root = document.getElementById("app") as HTMLElement;
const shared = /^\/shared\/([^/]+)/.exec(location.pathname)?.[1];

followTheme();
followViewport();
if (shared) {
  render(<SharedPage token={shared} />, root);
} else {
  announceUnread();
  registerWorker();
  followNotifications();
  render(<App />, root);
}
