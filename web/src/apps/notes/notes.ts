// The part of Notes that is in the first load.

import type { ServerEvent } from "../../api/events";
import { keysUnder } from "../../shell/device";
import { whenReachable } from "../../shell/lazy";

const loadDesk = whenReachable(() => import("./saving/desk"));

export const pagePath = (id: string, heading?: string) =>
  `/notes/page/${id}${heading ? `/${encodeURIComponent(heading)}` : ""}`;

/** Whether events may have been missed, so that all must be read again. */
export const isGap = (event: ServerEvent) => event.type === "ready" || event.type === "reset";

/** One account's notes in this tab. It passes events on to the parts that have been loaded. */
export class Notes {
  private readonly listeners = new Set<(event: ServerEvent) => void>();
  private readonly closing = new AbortController();
  readonly closed = this.closing.signal;
  /** Where the device keeps typing that the server does not have yet. */
  readonly unsavedFolder: string;

  constructor(readonly folder: string) {
    this.unsavedFolder = `${folder}/unsaved-pages`;
  }

  listen(listener: (event: ServerEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  hear(event: ServerEvent): void {
    for (const listener of [...this.listeners]) listener(event);
    // What an earlier visit left goes to the server, though Notes is never opened.
    if ((isGap(event) || event.type === "pages") && this.unsavedPages().length > 0) {
      loadDesk().then(
        ({ deskOf }) => deskOf(this).recover(),
        () => "the next connection tries again",
      );
    }
  }

  unsavedPages(): string[] {
    const ids = keysUnder(this.unsavedFolder).map((key) => key.split("/").at(-2) ?? "");
    return [...new Set(ids)];
  }

  close(): void {
    this.listeners.clear();
    this.closing.abort();
  }
}

/** Makes one of a thing for each signed-in account, when it is first asked for. */
export function oneFor<T>(make: (notes: Notes) => T): (notes: Notes) => T {
  const made = new WeakMap<Notes, T>();
  return (notes) => {
    const thing = made.get(notes) ?? make(notes);
    made.set(notes, thing);
    return thing;
  };
}
