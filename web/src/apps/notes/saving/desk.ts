import { answer, api } from "../../../api/client";
import type { ServerEvent } from "../../../api/events";
import { asProblem } from "../../../api/problem";
import { remove } from "../../../shell/device";
import { ofRevision, readPage } from "../calls";
import { isGap, type Notes, oneFor } from "../notes";
import { OpenPage } from "./openPage";
import { textOf } from "./rebase";
import { isErased, isHistoryLost, keepApart } from "./requests";
import { abandoned, held, newKey, takeOver, type Unsaved } from "./unsaved";

/** The pages that are open in this tab, and those that were left and have yet to be saved. */
class Desk {
  private readonly pages = new Set<OpenPage>();
  private readonly shown = new Set<OpenPage>();
  private recovering: Promise<unknown> = Promise.resolve();

  constructor(private readonly notes: Notes) {
    const options = { signal: notes.closed };
    const finishAll = () => {
      for (const page of this.pages) void page.finish();
    };
    notes.listen((event) => this.hear(event));
    notes.closed.addEventListener("abort", () => {
      for (const page of this.pages) this.drop(page);
    });
    const resume = () => {
      for (const page of this.pages) if (!page.isSaved.peek()) void page.catchUp();
      // A tab that took our typing over may now be frozen in its turn.
      void this.recover();
    };
    const turn = () => (document.hidden ? finishAll() : resume());
    document.addEventListener("visibilitychange", turn, options);
    addEventListener("pagehide", finishAll, options);
    addEventListener(
      "beforeunload",
      (event) => [...this.pages].some((page) => page.atRisk.peek()) && event.preventDefault(),
      options,
    );
  }

  /** To be handed back with `leave`. */
  async open(id: string): Promise<OpenPage> {
    await this.recover(id);
    let page = [...this.pages].find((one) => one.id === id && !this.shown.has(one));
    if (!page) {
      const { title, markdown, revision } = await readPage(id);
      const key = newKey(this.notes.unsavedFolder, id);
      page = this.add(id, key, title, markdown, { revision, typed: [] });
    }
    this.shown.add(page);
    // It may have changed while it was on its way.
    void page.catchUp();
    return page;
  }

  leave(page: OpenPage): void {
    this.shown.delete(page);
    void page.finish();
  }

  save(id: string): Promise<unknown> {
    return Promise.all([...this.pages].map((page) => page.id === id && page.save()));
  }

  /** Takes over what closed tabs left unsaved. What fails stays on the device, for the next time. */
  recover(id?: string): Promise<unknown> {
    const { unsavedFolder } = this.notes;
    this.recovering = this.recovering.then(async () => {
      for (const [key, unsaved] of await abandoned(id ? `${unsavedFolder}/${id}` : unsavedFolder)) {
        await this.adopt(key, unsaved).catch(asProblem);
      }
    });
    return this.recovering;
  }

  private async adopt(key: string, unsaved: Unsaved): Promise<void> {
    const id = key.split("/").at(-2) ?? "";
    let title = "";
    try {
      ({ title } = await readPage(id));
      const { markdown } = await answer(
        api.GET("/api/pages/{id}/revisions/{revision}", ofRevision(id, unsaved.revision)),
      );
      const ours = newKey(this.notes.unsavedFolder, id);
      if (takeOver(key, unsaved, ours)) void this.add(id, ours, title, markdown, unsaved).catchUp();
    } catch (error) {
      const problem = asProblem(error);
      if (isHistoryLost(problem)) {
        const pieces = [...(unsaved.sent ?? []), ...unsaved.typed].map((span) => span.text);
        await keepApart(id, title, pieces.join("\n"));
        remove(key);
      }
      if (problem.code === "page_not_found" && (await isErased(id))) remove(key);
    }
  }

  private add(id: string, key: string, title: string, markdown: string, from: Unsaved): OpenPage {
    // An answer that comes after signing out must leave nothing on the device.
    const start = this.notes.closed.aborted ? { revision: from.revision, typed: [] } : from;
    const page: OpenPage = new OpenPage(id, key, title, textOf(markdown), start, () => {
      if (page.isSaved.peek() && !this.shown.has(page)) this.drop(page);
    });
    held.add(key);
    this.pages.add(page);
    return page;
  }

  private drop(page: OpenPage): void {
    page.close();
    held.delete(page.key);
    this.pages.delete(page);
  }

  private hear(event: ServerEvent): void {
    for (const page of this.pages) {
      if (event.type === "page" && event.page.id === page.id) page.hear(event.page);
      else if (event.type === "pages" || isGap(event)) void page.catchUp();
    }
  }
}

export const deskOf = oneFor((notes) => new Desk(notes));
