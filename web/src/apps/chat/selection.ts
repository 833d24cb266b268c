import { signal } from "@preact/signals";
import { asProblem, Problem } from "../../api/problem";
import type { Message } from "../../api/types";
import type { History } from "./history";
import { fetchPage } from "./pages";

/** As many as the server takes in one call. */
const MOST_SELECTED = 10_000;
const LARGEST_PAGE = 200;

type Ticked = Pick<Message, "id" | "order">;

/**
 * The messages ticked for the trash or for erasure. A range is spelt out as ids: one by time would
 * also take its neighbours of the same second, and undoing it would restore older trash too.
 */
export class Selection {
  /** Each one's order, by id, in the order of ticking. */
  readonly ticked = signal(new Map<string, string>());
  /** Whether the next tick takes everything from the last one to there. */
  readonly ranging = signal(false);
  readonly busy = signal(false);
  readonly problem = signal<Problem | null>(null);

  constructor(
    private readonly slug: string,
    private readonly history: History,
    first: Message,
  ) {
    this.ticked.value.set(first.id, first.order);
  }

  get ids(): string[] {
    return [...this.ticked.value.keys()];
  }

  async tick(message: Message, asRange: boolean): Promise<void> {
    const last = [...this.ticked.value].at(-1);
    const ranging = (asRange || this.ranging.value) && last;
    this.ranging.value = false;
    this.problem.value = null;
    if (!ranging) return this.toggle(message);
    this.busy.value = true;
    try {
      const range = await this.between({ id: last[0], order: last[1] }, message);
      const ticked = new Map(this.ticked.value);
      for (const { id, order } of [...range, message]) ticked.set(id, order);
      if (ticked.size > MOST_SELECTED) throw new Problem("too_many_selected");
      this.ticked.value = ticked;
    } catch (error) {
      this.problem.value = asProblem(error);
    } finally {
      this.busy.value = false;
    }
  }

  /** Unticks what the window would show if it were still in the chat. */
  dropGone(): void {
    const held = new Set(this.history.messages.peek()?.map(({ id }) => id));
    const stays = ([id, order]: [string, string]) => held.has(id) || !this.history.covers(order);
    this.ticked.value = new Map([...this.ticked.peek()].filter(stays));
  }

  private toggle({ id, order }: Ticked): void {
    const ticked = new Map(this.ticked.value);
    if (!ticked.delete(id)) ticked.set(id, order);
    this.ticked.value = ticked;
  }

  private async between(one: Ticked, other: Ticked): Promise<Ticked[]> {
    const [from, to] =
      one.order < other.order ? [one.order, other.order] : [other.order, one.order];
    const inside = ({ order }: Ticked) => from < order && order < to;
    if (this.history.covers(one.order)) return (this.history.said.value ?? []).filter(inside);
    const found: Ticked[] = [];
    let cursor: string | null = from;
    while (cursor && cursor < to && found.length <= MOST_SELECTED) {
      const page = await fetchPage(this.slug, "newer", cursor, LARGEST_PAGE);
      found.push(...page.messages.filter((one) => one.kind !== "notice" && inside(one)));
      cursor = page.next;
    }
    return found;
  }
}
