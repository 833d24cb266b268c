import { useContext } from "preact/hooks";
import { thingText } from "../../i18n/things";
import { MemoryContext } from "./context";

/** Gives what to call a fact's subject, or a message's role. */
export function useNames(): (subject: string) => string {
  // Outside the Memory app there is no context, and so no name.
  const name = useContext(MemoryContext)?.companion.name ?? thingText().companion;
  return (subject) => {
    if (subject === "user") return thingText().you;
    return subject === "companion" ? name : subject;
  };
}
