import { signal } from "@preact/signals";
import { countChanges } from "../api/changes";
import { answer, api } from "../api/client";
import { EventStream, type ServerEvent } from "../api/events";
import { asProblem, type Problem } from "../api/problem";
import type { Companion } from "../api/types";
import { Chat } from "../apps/chat/chat";
import { keepUnsavedOf } from "../apps/settings/companion/unsaved";
import { folderOf, isUnconfirmed, loadAccount } from "./account";
import { Conversations } from "./chats/conversations";
import { forget, keysUnder } from "./device";
import { keepKnown, lastKnown } from "./known";
import { loadLook, loadStickers } from "./look";
import { checkVersion } from "./pwa/version";

/** Everything a tab holds for the signed-in account. It is dropped whole when that changes. */
export class SignedIn {
  readonly companions = signal<Companion[] | null>(null);
  readonly problem = signal<Problem | null>(null);
  readonly conversations = new Conversations(this.companions);
  private readonly chats = new Map<string, Chat>();
  private readonly folder: string;
  private readonly outboxes: string;
  private readonly stream: EventStream;
  private lastSlug = lastKnown("lastCompanion");
  /** On a new device the first screen waits for the look, so as not to show in another. */
  private readonly dressed = lastKnown("look") ? null : loadLook();
  private loads = 0;

  constructor(accountName: string) {
    this.folder = folderOf(accountName);
    this.outboxes = `${this.folder}/outbox`;
    if (isUnconfirmed) this.companions.value = lastKnown("companions") ?? null;
    this.stream = new EventStream((event) => this.handle(event), checkAccount);
    void this.loadCompanions();
    void this.conversations.load();
  }

  close(): void {
    this.stream.close();
    for (const chat of this.chats.values()) chat.outbox.close();
    this.conversations.close();
    // An answer still on its way must leave nothing on the device.
    this.loads++;
  }

  companion(slug: string | undefined): Companion | undefined {
    return this.companions.value?.find((companion) => companion.slug === slug);
  }

  /** The companion last talked to, for addresses that name none. */
  lastCompanion(): Companion | undefined {
    return this.companion(this.lastSlug) ?? this.companions.value?.[0];
  }

  sample(): Companion | undefined {
    return this.companions.value?.find((companion) => companion.is_sample);
  }

  visit(slug: string): void {
    this.lastSlug = slug;
    keepKnown("lastCompanion", slug);
  }

  chat(slug: string): Chat {
    const chat =
      this.chats.get(slug) ??
      new Chat(slug, `${this.outboxes}/${slug}`, () => this.stream.expectEvent());
    this.chats.set(slug, chat);
    return chat;
  }

  /** Whether a reload would lose, or cut short, something on its way to a companion. */
  isSending(): boolean {
    return [...this.chats.values()].some(
      ({ outbox }) =>
        outbox.draft.pictures.value.length > 0 ||
        outbox.atRisk.value ||
        outbox.items.value.some(({ state }) => state === "sending"),
    );
  }

  keep(companion: Companion): void {
    const known = this.companions.value ?? [];
    this.companions.value = this.companion(companion.slug)
      ? known.map((other) => (other.slug === companion.slug ? companion : other))
      : [...known, companion];
    // A list that is on its way may be older than this.
    void this.loadCompanions();
  }

  drop(slug: string): void {
    this.hold((this.companions.value ?? []).filter((companion) => companion.slug !== slug));
    void this.loadCompanions();
  }

  /** Takes this as the list, and forgets all that the device has of any other companion. */
  private hold(companions: Companion[]): void {
    const before = (this.companions.value ?? lastKnown("companions") ?? []).map(({ slug }) => slug);
    this.companions.value = companions;
    keepUnsavedOf(this.folder, companions);
    keepKnown("companions", companions);
    for (const slug of new Set([...before, ...this.slugsOnDevice()])) {
      if (this.companion(slug)) continue;
      forget(slug);
      this.chat(slug).outbox.clear();
      this.chats.delete(slug);
    }
  }

  /** Of the chats in this tab, and of those with unsent messages from an earlier visit. */
  private slugsOnDevice(): Set<string> {
    const unsent = keysUnder(this.outboxes).map((key) => key.split("/").at(-2) ?? "");
    return new Set([...this.chats.keys(), ...unsent]);
  }

  readonly loadCompanions = async (): Promise<void> => {
    const load = ++this.loads;
    this.problem.value = null;
    try {
      const { items } = await answer(api.GET("/api/companions"));
      await this.dressed;
      if (load === this.loads) this.hold(items);
    } catch (error) {
      if (load !== this.loads) return;
      this.problem.value = asProblem(error);
      this.companions.value ??= lastKnown("companions") ?? null;
    }
  };

  private handle(event: ServerEvent): void {
    countChanges(event);
    this.conversations.hear(event);
    switch (event.type) {
      case "ready":
        if (event.resumed || isUnconfirmed) checkAccount();
        // An upgrade restarts the server, and so always ends in a new connection.
        void checkVersion();
        void loadLook();
        loadStickers();
        if (!event.resumed || this.problem.value) void this.loadCompanions();
        for (const slug of this.slugsOnDevice()) this.chat(slug).connected(event.resumed);
        break;
      case "reset":
      case "companions":
        void loadLook();
        void this.loadCompanions();
        for (const slug of this.slugsOnDevice()) this.chat(slug).refresh();
        break;
      case "look":
        void loadLook();
        break;
      case "stickers":
        loadStickers();
        break;
      case "read":
      case "memory":
        break;
      case "companion":
        void this.loadCompanions();
        break;
      case "history":
        this.chat(event.companion).refresh();
        break;
      default:
        // Also a chat not yet opened, since no load would bring its bubble in progress.
        this.chat(event.companion).receive(event);
    }
  }
}

/** Another tab may have signed out, or in as someone else. A failure waits for the next try. */
function checkAccount(): void {
  loadAccount().catch(asProblem);
}
