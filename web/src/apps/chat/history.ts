import { batch, computed, signal } from "@preact/signals";
import { asProblem, type Problem } from "../../api/problem";
import type { Message } from "../../api/types";
import { fetchPage, type Side, type Stretch } from "./pages";

const MOST_HELD = 300;

/** One end of the window. */
export class Edge {
  /** Null when nothing lies beyond. */
  readonly cursor = signal<string | null>(null);
  readonly loading = signal(false);
  readonly problem = signal<Problem | null>(null);
}

/** A window on a companion's messages that slides with the reader: oldest first, with no gap. */
export class History {
  /** Null until a load has succeeded, so that a failure never looks like an empty chat. */
  readonly messages = signal<Message[] | null>(null);
  readonly older = new Edge();
  readonly newer = new Edge();
  readonly reachesLatest = computed(() => !this.newer.cursor.value);
  /** The order of the message being read; null while the view follows the latest. */
  place: string | null = null;

  /** Counts the times that a page on its way became worthless. */
  private era = 0;
  /** Changes since the newer page was asked for, which that page may not know of. */
  private late: (() => void)[] = [];

  constructor(private readonly slug: string) {}

  startFrom(stretch: Stretch | null): void {
    this.distrustPages();
    batch(() => {
      this.messages.value = stretch?.messages ?? null;
      for (const side of ["older", "newer"] as const) {
        this[side].cursor.value = stretch?.[side] ?? null;
        this[side].problem.value = null;
      }
    });
  }

  distrustPages(): void {
    this.era++;
  }

  /** Whether a message at this place would be in the window. */
  covers(order: string): boolean {
    const [from, to] = [this.older.cursor.value, this.newer.cursor.value];
    return !!this.messages.value && (!from || from <= order) && (!to || order <= to);
  }

  /** A message beyond an open end is left for its page, so that it never hides a gap. */
  add(message: Message): void {
    if (this.newer.loading.value) this.late.push(() => this.add(message));
    if (this.covers(message.order)) batch(() => this.merge([message]));
  }

  remove(isGone: (message: Message) => boolean): void {
    if (this.newer.loading.value) this.late.push(() => this.remove(isGone));
    this.messages.value &&= this.messages.value.filter((message) => !isGone(message));
  }

  /** Loads the next page on one side, and shows it once `ready` has resolved. */
  async extend(side: Side, ready?: () => Promise<void>): Promise<void> {
    const { cursor, loading, problem } = this[side];
    const [from, era] = [cursor.value, this.era];
    if (!from || loading.value) return;
    loading.value = true;
    problem.value = null;
    if (side === "newer") this.late = [];
    try {
      const page = await fetchPage(this.slug, side, from);
      await ready?.();
      // After a reload or a trim, this page would leave a gap or bring back what was removed.
      if (era !== this.era || from !== cursor.value) return;
      batch(() => {
        cursor.value = page.next;
        loading.value = false;
        this.merge(page.messages);
        if (side === "newer") for (const change of this.late.splice(0)) change();
      });
    } catch (error) {
      if (era === this.era) problem.value = asProblem(error);
    } finally {
      loading.value = false;
    }
  }

  private merge(added: Message[]): void {
    if (!this.messages.value) return;
    const byId = new Map([...this.messages.value, ...added].map((one) => [one.id, one]));
    const all = [...byId.values()].sort((a, b) => (a.order < b.order ? -1 : 1));
    const { place } = this;
    const read = place ? all.filter((message) => message.order < place).length : all.length;
    const start = Math.max(0, Math.min(read - MOST_HELD / 2, all.length - MOST_HELD));
    const kept = all.slice(start, start + MOST_HELD);
    if (start > 0) this.older.cursor.value = kept[0]?.order ?? null;
    if (start + MOST_HELD < all.length) this.newer.cursor.value = kept.at(-1)?.order ?? null;
    this.messages.value = kept;
  }
}
