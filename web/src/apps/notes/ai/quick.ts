import { signal } from "@preact/signals";
import { answer, api } from "../../../api/client";
import { asProblem, type Problem } from "../../../api/problem";
import { ofPage, type Schemas } from "../calls";
import type { OpenPage } from "../saving/openPage";

/** One quick edit, from the instruction to its outcome. */
export class QuickEdit {
  readonly at = Date.now();
  readonly outcome = signal<Schemas["EditOutcome"] | null>(null);
  readonly problem = signal<Problem | null>(null);
  readonly busy = signal(false);
  /** Stopped, or shown and then not wanted. */
  readonly dropped = signal(false);
  private readonly stopping = new AbortController();

  constructor(
    private readonly page: OpenPage,
    readonly instruction: string,
    readonly selected: string,
  ) {}

  start(body: Omit<Schemas["QuickEdit"], "instruction">): Promise<void> {
    const { page, instruction } = this;
    const { signal } = this.stopping;
    const request = { ...ofPage(page.id), body: { ...body, instruction }, signal };
    return this.run(() => answer(api.POST("/api/pages/{id}/quick-edit", request)));
  }

  apply(body: Schemas["HeldEdit"]): Promise<void> {
    const request = { ...ofPage(this.page.id), body };
    return this.run(async () => {
      await this.page.save();
      return answer(api.POST("/api/pages/{id}/quick-edit/apply", request));
    });
  }

  drop(): void {
    this.dropped.value = true;
    this.stopping.abort();
  }

  private async run(call: () => Promise<Schemas["QuickEdited"]>): Promise<void> {
    this.busy.value = true;
    this.problem.value = null;
    try {
      this.outcome.value = (await call()).edit;
    } catch (error) {
      if (!this.dropped.peek()) this.problem.value = asProblem(error);
    }
    this.busy.value = false;
    void this.page.catchUp();
  }
}
