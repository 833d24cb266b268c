import { signal } from "@preact/signals";
import { answer, api } from "../../../api/client";
import type { ServerEvent } from "../../../api/events";
import { asProblem, type Problem } from "../../../api/problem";
import type { RunNews } from "../../../api/types";
import type { Schemas } from "../calls";
import { isGap } from "../notes";

export type Run = Schemas["RunView"];

const AT_ONCE = 10;

export const isOver = ({ state }: Run) => ["done", "stopped", "failed"].includes(state);

/** A thread's runs, the oldest first, each with every event once. One step at a time keeps order. */
export class Runs {
  readonly items = signal<Run[] | null>(null);
  readonly older = signal<string | null>(null);
  readonly problem = signal<Problem | null>(null);
  private steps: Promise<void> = Promise.resolve();

  constructor(private readonly id: string) {
    this.load();
  }

  hear(event: ServerEvent): void {
    if (event.type === "run" && event.run.thread === this.id) this.step(() => this.follow(event));
    else if (event.type === "threads" || isGap(event)) this.load();
  }

  load(cursor?: string): void {
    this.step(async () => {
      const params = {
        path: { id: this.id },
        query: { cursor: Number(cursor) || undefined, limit: AT_ONCE },
      };
      const { items, next } = await answer(api.GET("/api/threads/{id}/runs", { params }));
      this.items.value = [...items.reverse(), ...((cursor && this.items.peek()) || [])];
      this.older.value = next;
      this.problem.value = null;
    });
  }

  private step(work: () => Promise<void>): void {
    this.steps = this.steps.then(work).catch((error) => {
      this.problem.value = asProblem(error);
    });
  }

  private async follow({ run: line, event }: RunNews): Promise<void> {
    const runs = this.items.peek() ?? [];
    const known = runs.find(({ id }) => id === line.id);
    const after = known?.events.at(-1)?.number ?? 0;
    if (known && (line.last_event < after || isOver(known))) return;
    let run: Run;
    if (known && line.last_event === after) run = { ...known, ...line };
    else if (known && event?.number === after + 1 && line.last_event === event.number) {
      run = { ...known, ...line, events: [...known.events, event] };
    } else {
      const params = { path: { id: line.id }, query: { after } };
      const rest = await answer(api.GET("/api/runs/{id}", { params }));
      run = { ...rest, events: [...(known?.events ?? []), ...rest.events] };
    }
    this.items.value = known ? runs.map((one) => (one === known ? run : one)) : [...runs, run];
  }
}
