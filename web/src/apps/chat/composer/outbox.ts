import { signal } from "@preact/signals";
import { asProblem } from "../../../api/problem";
import { clear, keysUnder, randomHex, read, remove, write } from "../../../shell/device";
import type { Quote } from "./drafts";

/** A message that the server has not confirmed, as its bubble shows it. */
export interface Unsent {
  id: string;
  /** For a picture its caption, and for a sticker its name. */
  text: string;
  at: string;
  quote?: Quote;
  sticker?: { id: string; width: number; height: number };
  /** `url` is an object URL. It is missing until read, and if the browser cannot show the file. */
  picture?: { url?: string; width?: number; height?: number };
  /** One that is `waiting` goes by itself; one that is `refused` needs `send` or `drop`. */
  state: "sending" | "waiting" | "refused";
  /** Why it was refused. */
  problem?: { code: string; detail: string };
}

/**
 * Messages that the server has not confirmed. Each keeps its id through retries and reloads, so
 * it is stored once; each has a storage key of its own, so that two tabs cannot overwrite another's.
 */
export class Outbox {
  readonly items = signal<Unsent[]>([]);
  private queue = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly post: (message: Unsent) => Promise<void>,
  ) {}

  restore(): void {
    const kept = this.kept();
    this.items.value = kept.sort((a, b) => a.at.localeCompare(b.at));
    for (const message of kept) if (!message.problem) this.send(message);
  }

  add(text: string): void {
    const at = new Date().toISOString();
    const message: Unsent = { id: randomHex(16), text, at, state: "sending" };
    this.items.value = [...this.items.value, message];
    this.send(message);
  }

  send(message: Unsent): void {
    this.update({ ...message, state: "sending", problem: undefined });
    // One at a time, so that a burst arrives in the order it was typed.
    this.queue = this.queue.then(async () => {
      if (!this.holds(message.id)) return;
      try {
        await this.post(message);
        this.drop(message.id);
      } catch (error) {
        const { code, detail, status } = asProblem(error);
        if (status === 410) this.drop(message.id);
        else this.update({ ...message, state: "refused", problem: { code, detail } });
      }
    });
  }

  drop(id: string): void {
    remove(`${this.folder}/${id}`);
    if (this.holds(id)) this.items.value = this.items.value.filter((message) => message.id !== id);
  }

  /** A message whose answer was lost is on the server too, and may have been removed there. */
  async dropArrived(hasArrived: (id: string) => Promise<boolean>): Promise<void> {
    const ids = new Set([...this.kept(), ...this.items.value].map(({ id }) => id));
    try {
      for (const id of ids) if (await hasArrived(id)) this.drop(id);
    } catch (error) {
      asProblem(error);
    }
  }

  clear(): void {
    this.items.value = [];
    clear(this.folder);
  }

  private kept(): Unsent[] {
    return keysUnder(this.folder).flatMap((key) => read<Unsent>(key) ?? []);
  }

  private holds(id: string): boolean {
    return this.items.value.some((message) => message.id === id);
  }

  private update(changed: Unsent): void {
    if (!this.holds(changed.id)) return;
    this.items.value = this.items.value.map((old) => (old.id === changed.id ? changed : old));
    write(`${this.folder}/${changed.id}`, changed);
  }
}
