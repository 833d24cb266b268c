import { useState } from "preact/hooks";
import type { Reminder } from "../../../api/types";
import type { Found } from "../types";

export type Finding =
  Found["things" | "messages" | "pages"][number] | { tie: "says"; reminder: Reminder };
export type Ticks = ReturnType<typeof useTicks>;

export function keyOf(finding: Finding): string {
  if ("page" in finding) return `page ${finding.page.id}`;
  if ("reminder" in finding) return `reminder ${finding.reminder.id}`;
  return "thing" in finding ? `thing ${finding.thing.id}` : `message ${finding.message.id}`;
}

/** Holds only the user's own choices, so that they outlast a second, longer list. */
export function useTicks() {
  const [chosen, setChosen] = useState<Record<string, boolean>>({});
  return {
    has: (finding: Finding) => chosen[keyOf(finding)] ?? finding.tie !== "related",
    set: (findings: Finding[], ticked: boolean) =>
      setChosen({ ...chosen, ...Object.fromEntries(findings.map((one) => [keyOf(one), ticked])) }),
  };
}
