import { ChangeSet, type Text } from "@codemirror/state";
import { signal } from "@preact/signals";
import { asProblem, type Problem } from "../../../api/problem";
import { remove } from "../../../shell/device";
import { keep } from "../../chat/composer/storage";
import { changePage, readPage, type Schemas } from "../calls";
import { changesOf, rebase, spansOf, textOf } from "./rebase";
import {
  isErased,
  isHistoryLost,
  isPassing,
  keepApart,
  readChanges,
  sendChanges,
} from "./requests";
import { type Unsaved, wasTaken } from "./unsaved";

const PAUSE_MS = 700;
const LONGEST_UNSAVED_MS = 5000;
const LONGEST_RETRY_MS = 15_000;
const LONGEST_COMPOSITION_MS = 10_000;

/** What shows the page. */
export interface Display {
  isComposing: () => boolean;
  receive: (changes: ChangeSet, before: Text) => void;
}

/**
 * A page being edited, kept in step with the server, one request at a time:
 * `base` (at `revision`) + `sent` + `typed` = `text`.
 */
export class OpenPage {
  readonly text;
  readonly title;
  readonly isSaved = signal(true);
  readonly problem = signal<Problem | null>(null);
  readonly gone = signal<"trashed" | "erased" | null>(null);
  readonly conflict = signal(false);
  /** The device could not keep what is unsaved. */
  readonly atRisk = signal(false);
  display?: Display;
  revision: number;
  private sent?: ChangeSet;
  private typed: ChangeSet;
  private newTitle?: string;
  /** A rename rewrites links in other pages, so it waits until the title is finished. */
  private isTitleDone = true;
  private isBehind = false;
  private running?: Promise<void>;
  private timer?: number;
  private dueBy?: number;
  private failures = 0;
  private closed = false;

  constructor(
    readonly id: string,
    readonly key: string,
    title: string,
    private base: Text,
    from: Unsaved,
    private readonly onSettled: () => void,
  ) {
    this.revision = from.revision;
    this.sent = from.sent && changesOf(from.sent, base.length);
    const afterSent = this.sent?.apply(base) ?? base;
    this.typed = changesOf(from.typed, afterSent.length);
    this.text = signal(this.typed.apply(afterSent));
    this.newTitle = from.title;
    this.title = signal(from.title ?? title);
    this.note();
  }

  type(changes: ChangeSet): void {
    this.text.value = changes.apply(this.text.peek());
    if (!this.letGoIfTaken(changes)) this.typed = this.typed.compose(changes);
    this.note();
    this.dueBy ??= Date.now() + LONGEST_UNSAVED_MS;
    this.syncIn(Math.min(PAUSE_MS, this.dueBy - Date.now()));
  }

  typeTitle(title: string): void {
    this.letGoIfTaken();
    this.title.value = this.newTitle = title;
    this.isTitleDone = false;
    this.note();
  }

  hear(line: { revision: number; title: string }): void {
    if (this.newTitle === undefined) this.title.value = line.title;
    if (line.revision <= this.revision) return;
    // Most often it is the echo of our own save, whose answer is about to come.
    void (this.running ?? Promise.resolve()).then(() => {
      if (line.revision > this.revision) void this.catchUp();
    });
  }

  catchUp(): Promise<void> {
    this.isBehind = true;
    return this.sync();
  }

  finish(): Promise<void> {
    this.isTitleDone = true;
    return this.sync();
  }

  /** Before anything else reads the page. Throws if what was typed could not be saved. */
  async save(): Promise<void> {
    // Typing may go on while a save is under way.
    while (!this.closed && !this.isSaved.peek()) {
      await this.finish();
      const problem = this.problem.peek();
      if (problem) throw problem;
    }
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private syncIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sync(), ms);
  }

  private sync(): Promise<void> {
    clearTimeout(this.timer);
    this.dueBy = undefined;
    this.running = (this.running ?? Promise.resolve()).then(() => this.attempt());
    return this.running;
  }

  private async attempt(): Promise<void> {
    if (this.closed) return;
    this.letGoIfTaken();
    try {
      await this.exchange().catch((error) => {
        this.letGoIfTaken();
        if (isHistoryLost(asProblem(error))) return this.startOver();
        throw error;
      });
      this.failures = 0;
      this.problem.value = null;
    } catch (error) {
      await this.fail(asProblem(error));
    }
    this.letGoIfTaken();
    this.note();
    this.onSettled();
  }

  private async exchange(): Promise<void> {
    if (this.sent) await this.send(this.sent);
    if (!this.typed.empty) {
      this.sent = this.typed;
      this.typed = ChangeSet.empty(this.sent.newLength);
      this.note();
      await this.send(this.sent);
    }
    const title = this.newTitle;
    if (title !== undefined && this.isTitleDone) {
      await changePage(this.id, { title });
      if (this.newTitle === title) this.newTitle = undefined;
    }
    if (this.isBehind) {
      this.isBehind = false;
      try {
        await this.take(undefined, await readChanges(this.id, this.revision));
      } catch (error) {
        this.isBehind = true;
        throw error;
      }
    }
  }

  private async send(sent: ChangeSet): Promise<void> {
    const saved = await sendChanges(this.id, this.revision, this.base, sent);
    await this.take(sent, saved);
    if (saved.conflict) this.conflict.value = true;
  }

  /** The server's answer leads from `base` and `sent` to its latest revision. */
  private async take(sent: ChangeSet | undefined, answer: Schemas["PageChanges"]): Promise<void> {
    const { revision, changes } = answer;
    // Changing the text under an input method would cut its word short.
    const patience = Date.now() + LONGEST_COMPOSITION_MS;
    while (changes.length > 0 && this.display?.isComposing() && Date.now() < patience) {
      await new Promise((go) => setTimeout(go, 50));
    }
    this.letGoIfTaken();
    if (sent !== this.sent) return;
    const known = sent?.apply(this.base) ?? this.base;
    const theirs = changesOf(changes, known.length);
    const { incoming, outgoing, conflict } = rebase(known, this.typed, theirs);
    this.settle(revision, theirs.apply(known), outgoing, incoming);
    if (conflict) this.conflict.value = true;
  }

  private settle(revision: number, base: Text, typed: ChangeSet, incoming: ChangeSet): void {
    [this.revision, this.base, this.sent, this.typed] = [revision, base, undefined, typed];
    this.gone.value = null;
    this.note();
    if (incoming.empty) return;
    const before = this.text.peek();
    this.text.value = incoming.apply(before);
    this.display?.receive(incoming, before);
  }

  /**
   * While this tab was frozen, another may have taken over what it had kept. That comes back from
   * the server, and to send it from here too would double it. `since` has been typed on top of it.
   */
  private letGoIfTaken(since?: ChangeSet): boolean {
    if (!wasTaken(this.key)) return false;
    const back = (this.sent?.compose(this.typed) ?? this.typed).invert(this.base);
    const mine = since ?? ChangeSet.empty(back.length);
    this.newTitle = undefined;
    this.settle(this.revision, this.base, mine.map(back, true), back.map(mine));
    void this.catchUp();
    return true;
  }

  /** The server no longer has our revision. What is on screen becomes a page of its own. */
  private async startOver(): Promise<void> {
    const { revision, markdown } = await readPage(this.id);
    for (let kept: Text | undefined; kept !== this.text.peek(); ) {
      kept = this.text.peek();
      await keepApart(this.id, this.title.peek(), kept.toString());
    }
    const { length } = this.text.peek();
    const all = changesOf([{ start: 0, end: length, text: markdown }], length);
    this.settle(revision, textOf(markdown), ChangeSet.empty(markdown.length), all);
  }

  private async fail(problem: Problem): Promise<void> {
    this.problem.value = problem;
    if (isPassing(problem)) {
      this.syncIn(Math.min(1000 * 2 ** this.failures++, LONGEST_RETRY_MS));
    } else if (problem.code === "page_not_found") {
      this.gone.value = (await isErased(this.id)) ? "erased" : "trashed";
    } else if (this.sent) {
      // It was refused, as too large perhaps, and goes again with the typing that may mend that.
      [this.typed, this.sent] = [this.sent.compose(this.typed), undefined];
    }
  }

  /** Keeps on the device what the server lacks. */
  private note(): void {
    if (this.closed) return;
    const { revision, sent, typed, newTitle: title } = this;
    const isSaved = this.gone.peek() === "erased" || (!sent && typed.empty && title === undefined);
    const unsaved: Unsaved = {
      revision,
      sent: sent && spansOf(sent),
      typed: spansOf(typed),
      title,
    };
    if (isSaved) remove(this.key);
    this.atRisk.value = !isSaved && !keep(this.key, unsaved);
    this.isSaved.value = isSaved;
  }
}
