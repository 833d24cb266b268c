import { useEffect } from "preact/hooks";
import { disconnected } from "../../api/events";
import { hasLayer, routeParts } from "../route";
import type { SignedIn } from "../signedIn";
import { newVersion, takeNewVersion } from "./version";

const LOOK_EVERY_MS = 1000;
const IDLE_AT_HOME_MS = 1000;
const IDLE_IN_CHAT_MS = 30_000;
// A hidden page may be waiting for the camera, so coming back counts as use too.
const SIGNS_OF_USE = ["pointerdown", "keydown", "input", "wheel", "visibilitychange"];

function holdsUnsavedWork(): boolean {
  const fields = [...document.querySelectorAll("textarea")];
  const passing = document.querySelector('.toast, img[src^="blob:"], main [type=checkbox]');
  return hasLayer() || !!passing || fields.some((field) => field.value !== "");
}

function isQuiet(signedIn: SignedIn, idleMs: number): boolean {
  if (document.hidden || disconnected.value || holdsUnsavedWork() || signedIn.isSending()) {
    return false;
  }
  const [app, slug] = routeParts();
  if (!app || app === "chats") return idleMs > IDLE_AT_HOME_MS;
  const companion = signedIn.companion(slug);
  if (app !== "chat" || !companion) return false;
  const { history, replies } = signedIn.chat(companion);
  return idleMs > IDLE_IN_CHAT_MS && history.place === null && !replies.writing.value;
}

/** Reloads into a new version, at a moment when the user loses nothing by it. */
export function useUpdates(signedIn: SignedIn): void {
  const waiting = !!newVersion.value;
  useEffect(() => {
    if (!waiting) return;
    let usedAt = Date.now();
    const note = () => {
      usedAt = Date.now();
    };
    for (const type of SIGNS_OF_USE) addEventListener(type, note, true);
    const timer = setInterval(() => {
      if (isQuiet(signedIn, Date.now() - usedAt) && takeNewVersion()) clearInterval(timer);
    }, LOOK_EVERY_MS);
    return () => {
      clearInterval(timer);
      for (const type of SIGNS_OF_USE) removeEventListener(type, note, true);
    };
  }, [waiting, signedIn]);
}
