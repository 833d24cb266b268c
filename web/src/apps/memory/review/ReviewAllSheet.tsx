import { memoryText } from "../../../i18n/memory";
import { Pending } from "../../../ui/State";
import { useLoad } from "../../../ui/useLoad";
import { useMemory } from "../context";
import { FormSheet } from "../forms/FormSheet";
import type { Candidate } from "../types";
import { useReview, type Verdict } from "./useReview";

/** "All" reaches past what has been scrolled to, so it is counted and confirmed first. */
export function ReviewAllSheet({ verdict, onClose }: { verdict: Verdict; onClose: () => void }) {
  const text = memoryText().inbox;
  const { calls } = useMemory();
  const review = useReview();
  const { data, problem, reload } = useLoad(async () => {
    const candidates: Candidate[] = [];
    let cursor: string | undefined;
    do {
      const { items, next } = await calls.inbox(cursor);
      candidates.push(...items);
      cursor = next ?? undefined;
    } while (cursor);
    return candidates;
  });
  const ids = data?.map(({ thing }) => thing.id) ?? [];
  const ending = new Set(data?.flatMap(({ against }) => against.map((fact) => fact.id))).size;
  return (
    <FormSheet
      title={text.all[verdict]}
      label={data ? text.some[verdict](ids.length) : text[verdict]}
      incomplete={!data}
      save={() => review(verdict, ids)}
      onClose={onClose}
    >
      {data ? (
        <p class="memory-lead">{verdict === "accept" ? text.allEnd(ending) : text.allRejected}</p>
      ) : (
        <Pending problem={problem} retry={reload} />
      )}
    </FormSheet>
  );
}
