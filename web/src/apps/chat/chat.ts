import { batch, signal } from "@preact/signals";
import { answer, api, ofCompanion } from "../../api/client";
import type { ChatEvent } from "../../api/events";
import { asProblem, type Problem } from "../../api/problem";
import type { Message } from "../../api/types";
import type { Posted } from "./composer/courier";
import { Outbox } from "./composer/outbox";
import { History } from "./history";
import { type Absence, fetchAround, fetchBeside, locate } from "./pages";
import { Replies } from "./replies";
import { readyToShow } from "./text/loading";

const SEND_TIMEOUT_MS = 20_000;

/** Where the user asked to be: at a message, or with no id at the latest. */
interface Goal {
  id?: string;
}

/** One companion's chat, kept in step with the server by loads and events. */
export class Chat {
  readonly history: History;
  readonly replies: Replies;
  readonly outbox: Outbox;
  readonly problem = signal<Problem | null>(null);
  readonly loads = signal(0);
  /** A goal that has been loaded, until the view has moved there. */
  readonly arrival = signal<{ order: string | null } | null>(null);
  /** Why the message that was asked for is not shown. */
  readonly absence = signal<Absence | null>(null);
  /** The id of the message whose quote the user has followed, and may want to return to. */
  readonly cameFrom = signal<string | null>(null);
  /** The id of the message whose picture fills the screen. */
  readonly viewing = signal<string | null>(null);
  /** The id of the message whose reminder's sheet is open. */
  readonly reminding = signal<string | null>(null);

  /** Events that came during a load. Its answer may be older, so they are applied again. */
  private sinceLoad: ChatEvent[] | null = null;
  private goal: Goal | null = null;
  private opened = false;
  private jumped = false;
  private refreshes = 0;

  constructor(
    readonly slug: string,
    outboxFolder: string,
    private readonly expectEvent: () => void,
    confirm: () => Promise<void>,
  ) {
    this.history = new History(slug);
    this.replies = new Replies(slug, expectEvent);
    this.outbox = new Outbox(outboxFolder, {
      slug,
      replies: this.replies,
      confirm,
      post: (body) => this.post(body),
    });
  }

  open(messageId?: string): void {
    const first = !this.opened;
    // Coming back from another screen keeps the place, unless a jump had led there.
    const moves = first || messageId || this.jumped;
    this.opened = true;
    this.jumped = !!messageId;
    this.absence.value = null;
    if (moves) this.seek({ id: messageId });
  }

  leave(): void {
    this.viewing.value = null;
    this.reminding.value = null;
    this.cameFrom.value = null;
    this.history.narrow();
  }

  followQuote(quoted: string, quoting: string): void {
    this.cameFrom.value = quoting;
    this.open(quoted);
  }

  toLatest(): void {
    this.cameFrom.value = null;
    this.jumped = false;
    this.absence.value = null;
    if (this.goal || !this.history.reachesLatest.value) {
      this.seek({});
      return;
    }
    this.history.followLatest();
    this.arrival.value = { order: null };
  }

  private seek(goal: Goal): void {
    const held = this.history.find(goal.id);
    if (held && !this.sinceLoad) {
      this.goal = null;
      this.arrival.value = { order: held.order };
      return;
    }
    this.goal = goal;
    if (goal.id && !held) this.history.startFrom(null);
    void this.load();
  }

  readonly load = async (): Promise<void> => {
    if (!this.opened) return;
    const events: ChatEvent[] = [];
    this.sinceLoad = events;
    this.problem.value = null;
    try {
      const [found, replies] = await Promise.all([this.fetchWindow(), this.replies.fetch()]);
      if (this.sinceLoad !== events) return;
      batch(() => {
        if (this.goal) {
          this.goal = null;
          this.history.place = found.order;
          this.arrival.value = { order: found.order };
          this.absence.value = found.absence;
        }
        this.history.startFrom(found.stretch);
        this.replies.set(replies);
        for (const message of found.stretch.messages) this.outbox.drop(message.id);
        for (const event of events) this.apply(event);
        this.loads.value++;
      });
    } catch (error) {
      if (this.sinceLoad !== events) return;
      // Any of what we hold may have been erased.
      this.history.startFrom(null);
      this.problem.value = asProblem(error);
    } finally {
      if (this.sinceLoad === events) this.sinceLoad = null;
    }
  };

  private async fetchWindow() {
    const { goal } = this;
    const target = goal?.id ? await locate(this.slug, goal.id) : null;
    const absence = typeof target === "string" ? target : null;
    const sought = typeof target === "string" ? null : target;
    const order = goal ? (sought?.order ?? null) : this.history.place;
    const stretch = await (sought ? fetchBeside(this.slug, sought) : fetchAround(this.slug, order));
    await readyToShow(stretch.messages);
    return { stretch, order, absence };
  }

  /** The event stream says that any text that the device holds may be gone. */
  refresh(): void {
    // If the bubble in progress still stands, the stream sends it again.
    this.replies.draft.value = null;
    this.removed([]);
  }

  /** These messages are gone for certain; the server is asked about the rest. */
  removed(gone: string[]): void {
    this.refreshes++;
    this.history.distrustPages();
    if (gone.length > 0) this.history.remove(gone);
    void this.load();
    void this.outbox.recheck();
  }

  /** Shows another version of a reply. */
  async choose(id: number, version: number): Promise<void> {
    const params = { path: { slug: this.slug, id } };
    const call = api.POST("/api/companions/{slug}/replies/{id}/choose", {
      params,
      body: { version },
    });
    await answer(call);
    await this.load();
  }

  /** A bubble whose sticker is not among these must go back to showing its name. */
  checkStickers(known: { id: string }[]): void {
    const lost = ({ kind, picture }: Message) =>
      kind === "sticker" && picture && !known.some(({ id }) => id === picture.id);
    if (this.history.messages.value?.some(lost)) void this.load();
  }

  connected(resumed: boolean): void {
    this.outbox.wake();
    if (!resumed || this.problem.value) this.refresh();
  }

  receive(event: ChatEvent): void {
    if (event.type === "changed") {
      const { id, role, kept_out } = event.message;
      this.outbox.requote(id, event.message);
      if (role === "user" && kept_out !== this.history.find(id)?.kept_out) this.replies.recheck();
    }
    this.sinceLoad?.push(event);
    batch(() => this.apply(event));
  }

  private apply(event: ChatEvent): void {
    const draft = this.replies.draft;
    switch (event.type) {
      case "message": {
        const { message } = event;
        this.history.add(message);
        this.outbox.drop(message.id);
        const endsDraft = message.role !== "user" && message.reply_id === draft.value?.replyId;
        if (endsDraft) draft.value = null;
        break;
      }
      case "notice":
        this.history.add(event.message);
        break;
      case "reminder":
        this.history.replaceReminder(event.reminder);
        break;
      case "changed":
        this.history.replace(event.message);
        break;
      case "withdrawn":
        this.history.withdraw(event.reply_id);
        break;
      case "reply":
        this.replies.change(event.reply);
        break;
      case "draft":
        draft.value = event.text ? { replyId: event.reply_id, text: event.text } : null;
    }
  }

  private async post(body: Posted): Promise<boolean> {
    const refreshes = this.refreshes;
    this.expectEvent();
    const call = api.POST("/api/companions/{slug}/messages", {
      ...ofCompanion(this.slug),
      body,
      signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
    });
    const message = await answer(call);
    const isNew = (await call).response.status === 201;
    // A second try or a slow answer must not bring back what has been removed meanwhile.
    if (!isNew || refreshes !== this.refreshes) await this.load();
    else this.receive({ type: "message", companion: this.slug, message });
    return isNew;
  }
}
