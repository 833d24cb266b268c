import { batch, signal } from "@preact/signals";
import { answer, api } from "../../api/client";
import { asProblem, type Problem } from "../../api/problem";
import type { Message, Reply } from "../../api/types";

const PAGE_SIZE = 50;

interface Page {
  items: Message[];
  next: string | null;
}

/** The loaded part of a companion's messages: oldest first, with no gap up to the newest. */
export class History {
  /** Null until a load has succeeded, so that a failure never looks like an empty chat. */
  readonly messages = signal<Message[] | null>(null);
  readonly cursor = signal<string | null>(null);
  readonly loadingOlder = signal(false);
  readonly olderProblem = signal<Problem | null>(null);

  constructor(private readonly slug: string) {}

  fetchPage(cursor?: string): Promise<Page> {
    const params = { path: { slug: this.slug }, query: { cursor, limit: PAGE_SIZE } };
    return answer(api.GET("/api/companions/{slug}/messages", { params }));
  }

  startFrom(newest: Page): void {
    this.messages.value = [...newest.items].reverse();
    this.cursor.value = newest.next;
    this.olderProblem.value = null;
  }

  add(added: Message[]): void {
    if (!this.messages.value) return;
    const byId = new Map([...this.messages.value, ...added].map((one) => [one.id, one]));
    this.messages.value = [...byId.values()].sort((a, b) => (a.order < b.order ? -1 : 1));
  }

  withdraw(replyId: Reply["id"]): void {
    this.messages.value &&= this.messages.value.filter(
      (message) => message.role === "user" || message.reply_id !== replyId,
    );
  }

  readonly loadOlder = async (): Promise<void> => {
    const cursor = this.cursor.value;
    if (!cursor || this.loadingOlder.value) return;
    this.loadingOlder.value = true;
    this.olderProblem.value = null;
    try {
      const page = await this.fetchPage(cursor);
      // After a reload meanwhile, this page would leave a gap.
      if (cursor !== this.cursor.value) return;
      batch(() => {
        this.add(page.items);
        this.cursor.value = page.next;
      });
    } catch (error) {
      this.olderProblem.value = asProblem(error);
    } finally {
      this.loadingOlder.value = false;
    }
  };
}
