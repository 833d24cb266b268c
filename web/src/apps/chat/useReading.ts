import { effect, type ReadonlySignal, untracked } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { answer, api, ofCompanion } from "../../api/client";
import { disconnected } from "../../api/events";
import { asProblem } from "../../api/problem";
import type { Chat } from "./chat";

/** Marks the chat read while its end is on a screen that someone can see. */
export function useReading({ slug, history }: Chat, atBottom: ReadonlySignal<boolean>): void {
  useEffect(() => {
    let told = "";
    async function tell(order: string): Promise<void> {
      told = order;
      const request = { ...ofCompanion(slug), body: { order } };
      try {
        await answer(api.POST("/api/companions/{slug}/read", request));
      } catch (error) {
        // The next change, or the next connection, tries again.
        told = "";
        asProblem(error);
      }
    }
    function check(): void {
      const last = history.messages.value?.findLast(({ role }) => role === "companion");
      const seen = atBottom.value && history.reachesLatest.value && !disconnected.value;
      if (seen && last && last.order > told && !document.hidden) untracked(() => tell(last.order));
    }
    const stop = effect(check);
    document.addEventListener("visibilitychange", check);
    return () => {
      stop();
      document.removeEventListener("visibilitychange", check);
    };
  }, [history]);
}
