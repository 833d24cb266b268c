import { effect, type ReadonlySignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { answer, api, ofCompanion } from "../../api/client";
import { disconnected } from "../../api/events";
import { asProblem } from "../../api/problem";
import { away } from "../../shell/presence";
import type { Chat } from "./chat";

// Long enough for a reply's quick bubbles to share one call.
const PAUSE_MS = 200;

/** Marks the chat read while its end is on a screen that someone can see. */
export function useReading({ slug, history }: Chat, atBottom: ReadonlySignal<boolean>): void {
  useEffect(() => {
    let seen = "";
    let timer: number | undefined;
    function tell(): void {
      const request = { ...ofCompanion(slug), body: { order: seen } };
      answer(api.POST("/api/companions/{slug}/read", request)).catch((error) => {
        // The next change, or the next connection, tries again.
        if (seen === request.body.order) seen = "";
        asProblem(error);
      });
    }
    function check(): void {
      const last = history.messages.value?.findLast(({ role }) => role === "companion");
      const shown = atBottom.value && history.reachesLatest.value && !disconnected.value;
      if (away.value || !shown || !last || last.order <= seen || document.hidden) return;
      seen = last.order;
      clearTimeout(timer);
      timer = setTimeout(tell, PAUSE_MS);
    }
    const stop = effect(check);
    document.addEventListener("visibilitychange", check);
    return () => {
      stop();
      document.removeEventListener("visibilitychange", check);
    };
  }, [history]);
}
