import { signal } from "@preact/signals";
import { countChanges } from "../api/changes";
import { answer, api } from "../api/client";
import { type ChatEvent, EventStream, type ServerEvent } from "../api/events";
import { asProblem, type Problem } from "../api/problem";
import type { Companion } from "../api/types";
import { Chat } from "../apps/chat/chat";
import { sweepBlobs } from "../apps/chat/composer/storage";
import { Notes } from "../apps/notes/notes";
import { keepUnsavedOf } from "../apps/settings/companion/unsaved";
import { folderOf, isUnconfirmed, loadAccount } from "./account";
import { Conversations } from "./chats/conversations";
import { forget, identityOf, keysUnder, remove } from "./device";
import { keepKnown, lastKnown } from "./known";
import { loadLook, loadStickers } from "./look";
import { closeNotifications, renewSubscription } from "./pwa/notifications";
import { checkVersion } from "./pwa/version";

/** Everything a tab holds for the signed-in account. It is dropped whole when that changes. */
export class SignedIn {
  readonly companions = signal<Companion[] | null>(null);
  readonly problem = signal<Problem | null>(null);
  readonly conversations = new Conversations(this.companions);
  readonly notes: Notes;
  /** By the companion's identity. */
  private readonly chats = new Map<string, Chat>();
  /** Events of companions that the list does not have yet. */
  private early: ChatEvent[] = [];
  private readonly folder: string;
  private readonly outboxes: string;
  private readonly stream: EventStream;
  private lastSlug = lastKnown("lastCompanion");
  /** On a new device the first screen waits for the look, so as not to show in another. */
  private readonly dressed = lastKnown("look") ? null : loadLook();
  private loads = 0;
  private closed = false;

  constructor(accountName: string) {
    this.folder = folderOf(accountName);
    this.outboxes = `${this.folder}/outbox`;
    this.notes = new Notes(this.folder);
    if (isUnconfirmed) this.companions.value = lastKnown("companions") ?? null;
    this.stream = new EventStream((event) => this.handle(event), checkAccount);
    void this.loadCompanions();
    void this.conversations.load();
  }

  close(): void {
    this.closed = true;
    this.stream.close();
    for (const chat of this.chats.values()) chat.outbox.close();
    this.conversations.close();
    this.notes.close();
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

  chat(companion: Companion): Chat {
    const identity = identityOf(companion);
    const chat =
      this.chats.get(identity) ??
      new Chat(
        companion.slug,
        `${this.outboxes}/${identity}`,
        () => this.stream.expectEvent(),
        () => this.confirm(identity),
      );
    this.chats.set(identity, chat);
    return chat;
  }

  countUnsent(): number {
    return (this.companions.value ?? []).flatMap((one) => this.chat(one).outbox.items.value).length;
  }

  /** Whether a reload would lose, or cut short, something on its way to a companion. */
  isSending(): boolean {
    return [...this.chats.values()].some(
      ({ outbox }) =>
        outbox.draft.pictures.value.some(({ saved }) => !saved) ||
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
    const before = this.companions.value ?? lastKnown("companions") ?? [];
    const living = new Set(companions.map(identityOf));
    this.companions.value = companions;
    keepUnsavedOf(this.folder, companions);
    keepKnown("companions", companions);
    for (const [identity, chat] of this.chats) {
      if (living.has(identity)) continue;
      chat.outbox.clear();
      this.chats.delete(identity);
    }
    const orphans = keysUnder(this.outboxes).filter(
      (key) => !living.has(key.slice(this.outboxes.length).split("/")[1] ?? ""),
    );
    orphans.forEach(remove);
    if (orphans.length > 0) sweepBlobs();
    for (const one of before) if (!living.has(identityOf(one))) forget(one.slug);
    // What an earlier visit left unsent goes, though its chat is never opened.
    for (const one of companions) if (!this.chats.has(identityOf(one))) this.chat(one).refresh();
    for (const event of this.early.splice(0)) this.chatAt(event.companion)?.receive(event);
  }

  private chatAt(slug: string): Chat | undefined {
    const companion = this.companion(slug);
    return companion && this.chat(companion);
  }

  /** Closes this companion's outbox if the server no longer lists it. Throws if it does not say. */
  private async confirm(identity: string): Promise<void> {
    const { items } = await answer(api.GET("/api/companions"));
    if (this.closed || items.some((one) => identityOf(one) === identity)) return;
    this.hold(items);
    void this.loadCompanions();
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
    this.notes.hear(event);
    switch (event.type) {
      case "ready":
        if (event.resumed || isUnconfirmed) checkAccount();
        // An upgrade restarts the server, and so always ends in a new connection.
        void checkVersion();
        void loadLook();
        loadStickers();
        if (!event.resumed || this.problem.value) void this.loadCompanions();
        if (!event.resumed) this.early = [];
        if (!event.resumed) renewSubscription();
        for (const chat of this.chats.values()) chat.connected(event.resumed);
        break;
      case "reset":
      case "companions":
        void loadLook();
        void this.loadCompanions();
        this.early = [];
        for (const chat of this.chats.values()) chat.refresh();
        break;
      case "look":
        void loadLook();
        break;
      case "stickers":
        loadStickers();
        break;
      case "read":
        void closeNotifications(event.companion);
        break;
      case "memory":
      case "page":
      case "pages":
      case "run":
      case "threads":
        break;
      case "companion":
        void this.loadCompanions();
        break;
      case "history":
        // They may show words that have just been erased.
        void closeNotifications(event.companion);
        this.early = this.early.filter(({ companion }) => companion !== event.companion);
        this.chatAt(event.companion)?.refresh();
        break;
      default:
        // Also a chat not yet opened, since no load would bring its bubble in progress.
        if (this.companion(event.companion)) this.chatAt(event.companion)?.receive(event);
        else this.early.push(event);
    }
  }
}

/** Another tab may have signed out, or in as someone else. A failure waits for the next try. */
function checkAccount(): void {
  loadAccount().catch(asProblem);
}
