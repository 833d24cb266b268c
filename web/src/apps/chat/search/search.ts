import { batch, signal } from "@preact/signals";
import { changesOf } from "../../../api/changes";
import { answer, api } from "../../../api/client";
import { asProblem, type Problem } from "../../../api/problem";
import type { Message } from "../../../api/types";
import { endOf, momentOf } from "../../memory/dates";

// The first page is little more than a screenful, to be quick.
const FIRST_PAGE = 10; // a screenful; the next page is asked for as its end comes near
const LATER_PAGES = 40;
const LARGEST_PAGE = 200;
// Reading every message is costly, so it is not done for each half-typed word.
const BEFORE_SLOW_MS = 400;
const TIMEOUT_MS = 60_000;

export interface Query {
  words: string;
  role?: Message["role"];
  /** Days in the account's zone, both included. */
  since: string;
  until: string;
  /** Whether parts of words match too. */
  inside: boolean;
}

export interface Found {
  query: Query;
  items: Message[];
  next: string | null;
}

const NOTHING: Query = { words: "", since: "", until: "", inside: false };

const asksSomething = ({ words, role, since, until }: Query) => !!(words || role || since || until);

/** The index finds any run of Chinese already. */
export const canLookInside = ({ words, inside }: Query) =>
  !inside && /[^\s\u4e00-\u9fff]/.test(words);

/** One search of a companion's messages. It is held in memory alone. */
export class Search {
  readonly query = signal(NOTHING);
  /** The last answer, which stays while the next is on its way. */
  readonly found = signal<Found | null>(null);
  readonly busy = signal(false);
  readonly problem = signal<Problem | null>(null);
  /** The month that the calendar shows. */
  readonly month = signal<string | undefined>(undefined);
  scrollTop = 0;

  private changes: number;
  private running = new AbortController();
  /** The query that `found` answers. */
  private answered = NOTHING;
  private again?: () => void;

  constructor(readonly slug: string) {
    this.changes = changesOf(slug).peek();
  }

  get isIdle(): boolean {
    return !asksSomething(this.query.value);
  }

  /** `typing` says that more may follow. */
  ask(changed: Partial<Query>, { typing = false } = {}): void {
    const query = { ...this.query.value, inside: false, ...changed };
    this.query.value = query;
    void this.run(async (signal) => {
      if (!asksSomething(query)) return null;
      const found = await this.page(query, FIRST_PAGE, signal);
      if (found.items.length > 0 || !canLookInside(query)) return found;
      if (typing) await new Promise((resolve) => setTimeout(resolve, BEFORE_SLOW_MS));
      return this.page({ ...query, inside: true }, FIRST_PAGE, signal);
    });
  }

  more(): void {
    const found = this.found.value;
    if (!found?.next || this.busy.value || this.problem.value) return;
    void this.run((signal) => this.page(found.query, LATER_PAGES, signal, found), found);
  }

  /** Loads as much again as was shown, if any of it may have been removed or changed. */
  catchUp({ hide = false } = {}): void {
    const changes = changesOf(this.slug).peek();
    if (changes === this.changes) return;
    this.changes = changes;
    const shown = this.found.peek();
    if (hide) this.found.value = null;
    if (!shown || this.answered !== this.query.peek()) {
      this.ask(this.query.peek());
      return;
    }
    const wanted = Math.max(shown.items.length, FIRST_PAGE);
    void this.run(async (signal) => {
      let found: Found | undefined;
      do {
        const limit = Math.min(wanted - (found?.items.length ?? 0), LARGEST_PAGE);
        found = await this.page(shown.query, limit, signal, found);
      } while (found.next && found.items.length < wanted);
      return found;
    });
  }

  readonly retry = (): void => this.again?.();

  /** A failure leaves only `otherwise` on the screen. */
  private async run(load: (signal: AbortSignal) => Promise<Found | null>, otherwise?: Found) {
    this.running.abort();
    const turn = new AbortController();
    this.running = turn;
    this.again = () => void this.run(load, otherwise);
    const timer = setTimeout(() => turn.abort(), TIMEOUT_MS);
    batch(() => {
      this.busy.value = true;
      this.problem.value = null;
    });
    let found = otherwise ?? null;
    let problem: Problem | null = null;
    try {
      found = await load(turn.signal);
    } catch (error) {
      problem = asProblem(error);
    }
    clearTimeout(timer);
    if (turn !== this.running) return;
    batch(() => {
      this.answered = this.query.value;
      this.found.value = found;
      this.problem.value = problem;
      this.busy.value = false;
    });
  }

  private async page(query: Query, limit: number, signal: AbortSignal, before?: Found) {
    const { words, role, since, until, inside } = query;
    const asked = {
      q: words,
      whole_words: !inside,
      role,
      since: since ? momentOf(since) : undefined,
      until: until ? endOf(until) : undefined,
      cursor: before?.next,
      limit,
    };
    const params = { path: { slug: this.slug }, query: asked };
    const { items, next } = await answer(
      api.GET("/api/companions/{slug}/messages", { params, signal }),
    );
    return { query, items: [...(before?.items ?? []), ...items], next };
  }
}
