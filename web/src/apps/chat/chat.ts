import { batch, signal } from "@preact/signals";
import { answer, api, ofCompanion } from "../../api/client";
import type { ChatEvent } from "../../api/events";
import { asProblem, Problem } from "../../api/problem";
import { History } from "./history";
import { Outbox, type Unsent } from "./outbox";
import { Replies } from "./replies";

const SEND_TIMEOUT_MS = 20_000;

/** One companion's chat, kept in step with the server by loads and events. */
export class Chat {
  readonly history: History;
  readonly replies: Replies;
  readonly outbox: Outbox;
  /** The composer's text, which outlives a visit to another screen. */
  readonly typed = signal("");
  readonly problem = signal<Problem | null>(null);
  readonly loads = signal(0);

  /** Events that came during a load. Its answer may be older, so they are applied again. */
  private sinceLoad: ChatEvent[] | null = null;
  private opened = false;

  constructor(
    readonly slug: string,
    outboxFolder: string,
    private readonly expectEvent: () => void,
  ) {
    this.history = new History(slug);
    this.replies = new Replies(slug, expectEvent);
    this.outbox = new Outbox(outboxFolder, (message) => this.post(message));
  }

  open(): void {
    if (this.opened) return;
    this.opened = true;
    void this.load();
    this.outbox.restore();
  }

  readonly load = async (): Promise<void> => {
    if (!this.opened) return;
    const events: ChatEvent[] = [];
    this.sinceLoad = events;
    this.problem.value = null;
    try {
      const [page, replies] = await Promise.all([this.history.fetchPage(), this.replies.fetch()]);
      if (this.sinceLoad !== events) return;
      batch(() => {
        this.history.startFrom(page);
        this.replies.set(replies);
        for (const message of page.items) this.outbox.drop(message.id);
        for (const event of events) this.apply(event);
        this.loads.value++;
      });
    } catch (error) {
      if (this.sinceLoad === events) this.problem.value = asProblem(error);
    } finally {
      if (this.sinceLoad === events) this.sinceLoad = null;
    }
  };

  connected(resumed: boolean): void {
    if (!resumed || this.problem.value) void this.load();
  }

  receive(event: ChatEvent): void {
    this.sinceLoad?.push(event);
    batch(() => this.apply(event));
  }

  private apply(event: ChatEvent): void {
    const draft = this.replies.draft;
    switch (event.type) {
      case "message": {
        const { message } = event;
        this.history.add([message]);
        this.outbox.drop(message.id);
        const endsDraft = message.role !== "user" && message.reply_id === draft.value?.replyId;
        if (endsDraft) draft.value = null;
        break;
      }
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

  private async post({ id, text }: Unsent): Promise<void> {
    const send = (reply: "soon" | "none") =>
      answer(
        api.POST("/api/companions/{slug}/messages", {
          ...ofCompanion(this.slug),
          body: { id, text, reply },
          signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
        }),
      );
    this.expectEvent();
    const message = await send("soon").catch(async (error) => {
      if (!(error instanceof Problem && error.status === 429)) throw error;
      const stored = await send("none");
      this.replies.hold(error);
      return stored;
    });
    this.receive({ type: "message", companion: this.slug, message });
  }
}
