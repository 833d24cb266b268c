import { memoryText } from "../../../i18n/memory";
import { toast } from "../../../ui/Toast";
import { useMemory } from "../context";

export type Verdict = "accept" | "reject";

// Each batch holds the database for its length, and a chat may be waiting.
const BATCH = 200;

export function useReview() {
  const { calls } = useMemory();
  return async (verdict: Verdict, ids: string[]): Promise<void> => {
    // The inbox lists the newest first, and the newest must have the last word.
    const inOrder = [...ids].reverse();
    for (let start = 0; start < ids.length; start += BATCH) {
      await calls.review({ [verdict]: inOrder.slice(start, start + BATCH) });
    }
    toast(memoryText().inbox.done[verdict](ids.length));
  };
}
