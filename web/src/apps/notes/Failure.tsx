import type { Problem } from "../../api/problem";
import { explainInNotes } from "../../i18n/notes";
import { Notice } from "../../ui/Notice";

export function Failure({ problem }: { problem?: Pick<Problem, "code" | "detail"> | null }) {
  return problem ? <Notice tone="bad">{explainInNotes(problem)}</Notice> : null;
}
