import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { answer, api } from "../../api/client";
import type { ServerEvent } from "../../api/events";
import { asProblem } from "../../api/problem";
import type { Companion, Conversation } from "../../api/types";

// A reply sends its events in bursts.
const PAUSE_MS = 300;
const WHILE_HIDDEN_MS = 60_000;
const IRRELEVANT: ServerEvent["type"][] = ["draft", "memory", "look", "stickers"];

/** A companion, and how its chat stands, unless that is unknown. */
export type Entry = Partial<Conversation> & { companion: Companion };

/** The conversation list, kept in step with the server. */
export class Conversations {
  private readonly loaded = signal<Entry[]>([]);
  private running = false;
  private wanted = false;
  // A hidden tab has no event stream, but its title is still seen.
  private readonly timer = setInterval(() => document.hidden && this.load(), WHILE_HIDDEN_MS);

  /** The latest first. */
  readonly entries = computed<Entry[]>(() => {
    const rest = new Map(this.companions.value?.map((one) => [one.slug, one]));
    const known = this.loaded.value.flatMap((conversation) => {
      const companion = rest.get(conversation.companion.slug);
      rest.delete(conversation.companion.slug);
      return companion ? { ...conversation, companion } : [];
    });
    return [...known, ...[...rest.values()].map((companion) => ({ companion }))];
  });

  constructor(private readonly companions: ReadonlySignal<Companion[] | null>) {}

  close(): void {
    clearInterval(this.timer);
    this.wanted = false;
  }

  hear(event: ServerEvent): void {
    if (!IRRELEVANT.includes(event.type)) void this.load();
  }

  async load(): Promise<void> {
    this.wanted = true;
    if (this.running) return;
    this.running = true;
    while (this.wanted) {
      this.wanted = false;
      try {
        this.loaded.value = (await answer(api.GET("/api/chats"))).items;
      } catch (error) {
        asProblem(error);
        // Any of these messages may have been erased.
        this.loaded.value = this.loaded.value.map((one) => ({
          ...one,
          last: undefined,
          writing: false,
        }));
      }
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
    this.running = false;
  }
}
