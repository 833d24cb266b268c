import { render } from "preact";
import "./ui/tokens.css";
import "./ui/base.css";
import "./ui/controls.css";
import "./ui/backgrounds.css";
import "./ui/wallpapers.css";
import "./shell/frame.css";
import { App } from "./shell/App";
import { announceUnread } from "./shell/chats/unread";
import { registerWorker } from "./shell/pwa/register";
import { followTheme } from "./shell/theme";
import { followViewport } from "./shell/viewport";

followTheme();
followViewport();
announceUnread();
registerWorker();
render(<App />, document.getElementById("app") as HTMLElement);
