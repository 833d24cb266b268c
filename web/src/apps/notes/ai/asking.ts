import { signal } from "@preact/signals";
import { answer, api } from "../../../api/client";
import { Problem } from "../../../api/problem";
import { randomHex } from "../../../shell/device";
import type { Schemas } from "../calls";
import type { Editor } from "../editor/editor";
import type { OpenPage } from "../saving/openPage";
import { QuickEdit } from "./quick";

export type Way = "quick" | "agent";
export type Thread = Schemas["ThreadView"];
export type Terms = Omit<Schemas["NewThread"], "page" | "title">;

export const ofThread = (id: string) => ({ params: { path: { id } } });

export async function wayFor(instruction: string, has_selection: boolean): Promise<Way> {
  const body = { instruction, has_selection };
  return (await answer(api.POST("/api/quick-edit/wording", { body }))).is_edit ? "quick" : "agent";
}

export function selectedIn(editor?: Editor): string {
  const state = editor?.state.value;
  return state?.sliceDoc(state.selection.main.from, state.selection.main.to) ?? "";
}

/** What the panel holds for an open page. It outlasts the panel's being closed. */
export class Asking {
  readonly draft = signal("");
  readonly quickEdits = signal<QuickEdit[]>([]);
  /** Null for a new one. Undefined until it is known whether the page has any. */
  readonly thread = signal<Thread | null | undefined>(undefined);
  /** Of the next new thread. */
  readonly terms = signal<Terms>({ writes: "ask", reach: "all", companions: [] });
  private unanswered?: { id: string; request: string };

  constructor(readonly page: OpenPage) {}

  /** Reads the thread again, or at first finds the page's latest. */
  async refresh(): Promise<true> {
    const before = this.thread.peek();
    let found: Thread | null = null;
    if (before === undefined) {
      const params = { query: { page: this.page.id, limit: 1 } };
      found = (await answer(api.GET("/api/threads", { params }))).items[0] ?? null;
    } else if (before) {
      found = await answer(api.GET("/api/threads/{id}", ofThread(before.id))).catch((error) => {
        if (error instanceof Problem && error.status === 404) return null;
        throw error;
      });
    }
    if (this.thread.peek()?.id === before?.id) this.thread.value = found;
    return true;
  }

  /** With no way `chosen`, the wording decides, and an edit is then shown before it is made. */
  async ask(instruction: string, chosen?: Way, editor?: Editor): Promise<void> {
    const way = chosen ?? (await wayFor(instruction, !!selectedIn(editor)));
    await this.page.save();
    // From here to the request nothing waits, so these places are those of the saved revision.
    const [selection, selected] = [editor?.selection(), selectedIn(editor)];
    if (way === "agent") return this.queue(instruction, selected);
    const edit = new QuickEdit(this.page, instruction, selected);
    this.quickEdits.value = [...this.quickEdits.peek(), edit];
    const preview = chosen || selection ? "if_flagged" : "always";
    void edit.start({ revision: this.page.revision, selection, preview });
  }

  private async queue(text: string, selection: string): Promise<void> {
    if (this.thread.peek() === undefined) await this.refresh();
    const body = { ...this.terms.peek(), page: this.page.id, title: "" };
    const thread = this.thread.peek() ?? (await answer(api.POST("/api/threads", { body })));
    this.thread.value = thread;
    // Sent again after a lost answer, it has the same id, and runs once.
    const request = JSON.stringify([thread.id, text, selection]);
    if (this.unanswered?.request !== request) this.unanswered = { id: randomHex(10), request };
    const run = { id: this.unanswered.id, text, selection };
    await answer(api.POST("/api/threads/{id}/runs", { ...ofThread(thread.id), body: run }));
    this.unanswered = undefined;
  }
}

const made = new WeakMap<OpenPage, Asking>();

export function askingOf(page: OpenPage): Asking {
  const asking = made.get(page) ?? new Asking(page);
  made.set(page, asking);
  return asking;
}
