import { useState } from "preact/hooks";
import type { Reminder } from "../../../api/types";
import type { Found } from "../types";

export type Finding =
  Found["things" | "messages" | "pages" | "threads"][number] | { tie: "says"; reminder: Reminder };
export type Ticks = ReturnType<typeof useTicks>;

export function keyOf(finding: Finding): string {
  if ("page" in finding) return `page ${finding.page.id}`;
  if ("thread" in finding) return `thread ${finding.thread.id}`;
  if ("reminder" in finding) return `reminder ${finding.reminder.id}`;
  return "thing" in finding ? `thing ${finding.thing.id}` : `message ${finding.message.id}`;
}

/** A page or a thread goes whole, however little of it is the topic, so only the user ticks one. */
const startsTicked = (finding: Finding) =>
  !("page" in finding || "thread" in finding) && finding.tie !== "related";

/** Holds only the user's own choices, so that they outlast a second, longer list. */
export function useTicks() {
  const [chosen, setChosen] = useState<Record<string, boolean>>({});
  return {
    has: (finding: Finding) => chosen[keyOf(finding)] ?? startsTicked(finding),
    set: (findings: Finding[], ticked: boolean) =>
      setChosen({ ...chosen, ...Object.fromEntries(findings.map((one) => [keyOf(one), ticked])) }),
  };
}
