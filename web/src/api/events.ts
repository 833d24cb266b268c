import { signal } from "@preact/signals";
import type { Message, PageLine, Reminder, Reply, RunNews } from "./types";

export type ChatEvent =
  | { type: "message"; companion: string; message: Message }
  | { type: "changed"; companion: string; message: Message }
  | { type: "notice"; companion: string; message: Message }
  | { type: "reminder"; companion: string; reminder: Reminder }
  | { type: "withdrawn"; companion: string; reply_id: Reply["id"] }
  | { type: "reply"; companion: string; reply: Reply }
  | { type: "draft"; companion: string; reply_id: Reply["id"]; text: string };

export type ServerEvent =
  | ChatEvent
  | { type: "ready"; resumed: boolean }
  | { type: "reset" }
  | { type: "history"; companion: string }
  | { type: "memory"; companion: string }
  | { type: "companion"; companion: string }
  | { type: "companions" }
  | { type: "read"; companion: string }
  | { type: "page"; page: PageLine }
  | { type: "pages" }
  | ({ type: "run" } & RunNews)
  | { type: "threads" }
  | { type: "look" }
  | { type: "stickers" };

const TYPES: ServerEvent["type"][] = [
  "ready",
  "reset",
  "message",
  "changed",
  "notice",
  "reminder",
  "withdrawn",
  "reply",
  "draft",
  "history",
  "memory",
  "companion",
  "companions",
  "read",
  "page",
  "pages",
  "run",
  "threads",
  "look",
  "stickers",
];
const LONGEST_PAUSE_MS = 5000;
const SILENCE_MS = 4000;

export const disconnected = signal(false);

/** The tab's one event stream. It is closed while hidden: browsers allow six per host. */
export class EventStream {
  private source?: EventSource;
  private timer?: number;
  private lastId = "";
  private failures = 0;
  private heardAt = 0;
  private readonly closed = new AbortController();

  constructor(
    private readonly onEvent: (event: ServerEvent) => void,
    private readonly onRefused: () => void,
  ) {
    const options = { signal: this.closed.signal };
    // Phones kill a background connection without an error, so never trust an old one.
    document.addEventListener("visibilitychange", this.connect, options);
    addEventListener("pageshow", (event) => event.persisted && this.connect(), options);
    addEventListener("online", this.connect, options);
    addEventListener("offline", this.connect, options);
    addEventListener("pagehide", this.disconnect, options);
    this.connect();
  }

  close(): void {
    this.closed.abort();
    this.disconnect();
    disconnected.value = false;
  }

  /** We are causing an event. If none comes, the connection has died unnoticed. */
  expectEvent(): void {
    const since = performance.now();
    setTimeout(() => this.heardAt < since && this.connect(), SILENCE_MS);
  }

  private readonly disconnect = (): void => {
    clearTimeout(this.timer);
    this.source?.close();
  };

  private readonly connect = (): void => {
    this.disconnect();
    if (document.hidden || this.closed.signal.aborted) return;
    const resumed = this.lastId !== "";
    const query = resumed ? `?after=${encodeURIComponent(this.lastId)}` : "";
    const source = new EventSource(`/api/events${query}`);
    this.source = source;
    for (const type of TYPES) {
      source.addEventListener(type, (event: MessageEvent<string>) => {
        this.lastId = event.lastEventId || this.lastId;
        this.heardAt = performance.now();
        this.failures = 0;
        disconnected.value = false;
        this.onEvent({ ...JSON.parse(event.data), type, resumed });
      });
    }
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) this.onRefused();
      this.disconnect();
      disconnected.value = this.failures > 0;
      const pause = Math.min(250 * 2 ** this.failures++, LONGEST_PAUSE_MS);
      this.timer = setTimeout(this.connect, pause);
    };
  };
}
