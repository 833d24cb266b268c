import { thingText } from "../../i18n/things";

/** What to call a fact's subject, or a message's role. */
export function nameOf(subject: string): string {
  if (subject === "user") return thingText().you;
  return subject === "companion" ? thingText().companion : subject;
}
