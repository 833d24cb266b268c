import { computed, signal } from "@preact/signals";
import { answer, api, ofCompanion } from "../../api/client";
import { asProblem, type Problem } from "../../api/problem";
import type { Reply } from "../../api/types";

const TYPING_EVERY_MS = 2000;

const ACTIONS = {
  now: "/api/companions/{slug}/reply",
  stop: "/api/companions/{slug}/reply/stop",
  retry: "/api/companions/{slug}/reply/retry",
  regenerate: "/api/companions/{slug}/reply/regenerate",
} as const;

/** A reply that the user stopped after its first words is incomplete, with no problem. */
export const wasStopped = (reply: Reply) =>
  reply.state === "stopped" || (reply.state === "incomplete" && !reply.problem);

const isOpen = (reply: Reply) => reply.state === "waiting" || reply.state === "writing";

/** A companion's latest reply, the bubble in progress, and what the user can do about them. */
export class Replies {
  /** The latest reply, after the one still being written if it waits behind that. */
  readonly items = signal<Reply[]>([]);
  readonly draft = signal<{ replyId: Reply["id"]; text: string } | null>(null);
  /** When the call limit allows a reply again; 0 if it has not been hit. */
  readonly heldUntil = signal(0);
  /** Why the user's last action failed. */
  readonly problem = signal<Problem | null>(null);
  readonly acting = signal(false);

  readonly latest = computed(() => this.items.value.at(-1));
  readonly writing = computed(() => this.items.value.find((reply) => reply.state === "writing"));
  readonly waiting = computed(() => this.items.value.find((reply) => reply.state === "waiting"));
  /** The latest reply, unless one is under way. */
  readonly ended = computed(() => (this.items.value.some(isOpen) ? undefined : this.latest.value));

  private changes = 0;
  private typedAt = 0;

  constructor(
    private readonly slug: string,
    private readonly expectEvent: () => void,
  ) {}

  async fetch(): Promise<Reply[]> {
    return (await answer(api.GET(ACTIONS.now, ofCompanion(this.slug)))).items;
  }

  /** No event says that a reply has lost, or regained, what it answers. */
  recheck(): void {
    const changes = ++this.changes;
    this.fetch().then((items) => changes === this.changes && this.set(items), asProblem);
  }

  set(items: Reply[]): void {
    this.items.value = items;
    const replyId = this.draft.value?.replyId;
    if (!items.some((reply) => reply.id === replyId && isOpen(reply))) this.draft.value = null;
  }

  change(reply: Reply): void {
    this.changes++;
    const others = this.items.value.filter((other) => other.id !== reply.id);
    const all = [...others, reply].sort((a, b) => a.id - b.id);
    // A reply that has just been asked for, on any device, got past the limit.
    const isNew = reply.id > (this.latest.value?.id ?? 0);
    if (isNew || (reply.state === "waiting" && !this.waiting.value)) this.heldUntil.value = 0;
    this.problem.value = null;
    this.set(all.filter((one) => isOpen(one) || one === all.at(-1)));
  }

  hold(limit: Problem): void {
    this.heldUntil.value = Date.now() + limit.retryAfterSeconds * 1000;
  }

  async act(action: keyof typeof ACTIONS): Promise<void> {
    const changes = this.changes;
    this.acting.value = true;
    this.problem.value = null;
    this.expectEvent();
    try {
      const { items } = await answer(api.POST(ACTIONS[action], ofCompanion(this.slug)));
      if (action !== "stop") this.heldUntil.value = 0;
      // Events may have overtaken this answer.
      if (changes === this.changes) this.set(items);
    } catch (error) {
      const problem = asProblem(error);
      if (problem.status === 429) this.hold(problem);
      else if (changes === this.changes) this.problem.value = problem;
      if (problem.status === 409) this.heldUntil.value = 0;
    } finally {
      this.acting.value = false;
    }
  }

  /** Asks a waiting reply to wait a little longer. Losing this call does no harm. */
  userIsTyping(): void {
    if (!this.waiting.value || Date.now() - this.typedAt < TYPING_EVERY_MS) return;
    this.typedAt = Date.now();
    answer(api.POST("/api/companions/{slug}/typing", ofCompanion(this.slug))).catch(asProblem);
  }
}
