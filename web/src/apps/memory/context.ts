import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Companion } from "../../api/types";
import type { SignedIn } from "../../shell/signedIn";
import type { Calls } from "./calls";

interface Memory {
  signedIn: SignedIn;
  slug: string;
  companion: Companion;
  calls: Calls;
}

export const MemoryContext = createContext<Memory | null>(null);

/** Whose memory is open, and the calls to it. */
export const useMemory = () => useContext(MemoryContext) as Memory;
