import { batch, computed, signal } from "@preact/signals";
import { asProblem, type Problem } from "../../api/problem";
import type { Message, Reminder } from "../../api/types";
import { fetchPage, type Side, type Stretch } from "./pages";
import { around, slices } from "./portions";
import { readyToShow } from "./text/loading";

const MOST_HELD = 150;
const QUOTED_CHARACTERS = 140;

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Quotes of what goes, go with it. */
function without(messages: Message[], ids: string[]): Message[] {
  const gone = new Set(ids);
  return messages
    .filter(({ id }) => !gone.has(id))
    .map((one) => (one.quote && gone.has(one.quote.id) ? { ...one, quote: null } : one));
}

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
  /** Without the cards of reminders. */
  readonly said = computed(() => this.messages.value?.filter(({ kind }) => kind !== "notice"));
  readonly older = new Edge();
  readonly newer = new Edge();
  readonly reachesLatest = computed(() => !this.newer.cursor.value);
  /** The order of the message being read; null while the view follows the latest. */
  place: string | null = null;

  /** Counts the times that a page on its way became worthless. */
  private era = 0;
  /** For each page on its way, the changes since it was asked for, which it may not know of. */
  private readonly late = new Set<(() => void)[]>();

  constructor(private readonly slug: string) {}

  /** Takes as much of the stretch as lies near `place`. */
  startFrom(stretch: Stretch | null): void {
    this.distrustPages();
    const near = stretch && around(stretch, this.place);
    batch(() => {
      this.messages.value = near && this.reusing(near.messages);
      for (const side of ["older", "newer"] as const) {
        this[side].cursor.value = near?.[side] ?? null;
        this[side].problem.value = null;
      }
    });
  }

  /** Lets go of what is far from `place`, so that coming back is quick. */
  narrow(): void {
    const messages = this.messages.value;
    const [older, newer] = [this.older.cursor.value, this.newer.cursor.value];
    if (messages) this.startFrom({ messages, older, newer });
  }

  /** Makes room beforehand: a full window would have to slide for each bubble of a reply. */
  followLatest(): void {
    this.place = null;
    if ((this.messages.value?.length ?? 0) > MOST_HELD / 2) this.narrow();
  }

  find(id: string | null | undefined): Message | undefined {
    return this.messages.value?.find((message) => message.id === id);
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
    this.apply(() => this.covers(message.order) && this.merge([message]));
  }

  remove(ids: string[]): void {
    this.amend((messages) => without(messages, ids));
  }

  withdraw(replyId: number): void {
    this.amend((messages) => {
      const ids = messages.filter(({ reply_id }) => reply_id === replyId).map(({ id }) => id);
      return without(messages, ids);
    });
  }

  /** Puts a message's new state in place of the old, in quotes of it too. */
  replace(changed: Message): void {
    const text = [...changed.text].slice(0, QUOTED_CHARACTERS).join("");
    this.amend((messages) =>
      messages.map((one) => {
        if (one.id === changed.id) return changed;
        return one.quote?.id === changed.id ? { ...one, quote: { ...one.quote, text } } : one;
      }),
    );
  }

  /** In every message that shows it. */
  replaceReminder(changed: Reminder): void {
    this.amend((messages) =>
      messages.map((one) =>
        one.reminder?.id === changed.id
          ? { ...one, reminder: { ...one.reminder, ...changed } }
          : one,
      ),
    );
  }

  amend(change: (messages: Message[]) => Message[]): void {
    this.apply(() => {
      this.messages.value &&= change(this.messages.value);
    });
  }

  /** Loads the next page on one side, and shows it slice by slice, each once `ready` resolves. */
  async extend(side: Side, ready?: () => Promise<void>): Promise<void> {
    const { cursor, loading, problem } = this[side];
    const era = this.era;
    let from = cursor.value;
    if (!from || loading.value) return;
    loading.value = true;
    problem.value = null;
    const late: (() => void)[] = [];
    this.late.add(late);
    try {
      const page = await fetchPage(this.slug, side, from);
      await readyToShow(page.messages);
      for (const slice of slices(page, side)) {
        await nextTask();
        await ready?.();
        // After a reload or a trim, this page would leave a gap or bring back what was removed.
        if (era !== this.era || from !== cursor.value) return;
        from = slice.next;
        batch(() => {
          cursor.value = slice.next;
          this.merge(slice.messages);
          for (const change of late) change();
        });
      }
    } catch (error) {
      if (era === this.era) problem.value = asProblem(error);
    } finally {
      this.late.delete(late);
      loading.value = false;
    }
  }

  private apply(change: () => void): void {
    for (const changes of this.late) changes.push(change);
    batch(change);
  }

  /** A message that has not changed stays the same object, and so is not drawn again. */
  private reusing(messages: Message[]): Message[] {
    const held = new Map(this.messages.value?.map((one) => [one.id, one]));
    return messages.map((one) => {
      const old = held.get(one.id);
      return old && JSON.stringify(old) === JSON.stringify(one) ? old : one;
    });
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
