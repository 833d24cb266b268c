import { signal } from "@preact/signals";
import { keysUnder, randomHex, read, remove } from "../../../shell/device";
import type { Quote } from "./quotes";
import { keep, loadBlobs, sweepBlobs } from "./storage";

const ID_BYTES = 16;

export interface Content {
  /** For a picture its caption, and for a sticker its name. */
  text: string;
  quote?: Quote;
  sticker?: { id: string; width: number; height: number };
  /** It has no size if this browser cannot show the file. */
  picture?: { width?: number; height?: number };
}

export interface Entry extends Content {
  id: string;
  at: string;
  /** Whether its picture is in the storage. */
  hasFile?: boolean;
  /** The id of its picture, once that is uploaded. */
  upload?: string;
  /** Why it was refused. */
  problem?: { code: string; detail: string };
}

/**
 * The unsent messages to one companion, shared by all tabs. Each has a storage key of its own, so
 * that no tab overwrites another's. What the storage does not take is held by this tab alone.
 */
export class Queue {
  /** Oldest first. */
  readonly entries = signal<Entry[]>([]);
  /** The ids of those that would be lost with this tab. */
  readonly unsaved = signal<string[]>([]);
  /** Object URLs, by the message's id. */
  readonly urls = signal<Record<string, string>>({});
  private readonly overflow = new Map<string, Entry>();
  private readonly files = new Map<string, Promise<Blob | undefined>>();

  constructor(private readonly folder: string) {
    this.refresh();
  }

  keyOf(id: string): string {
    return `${this.folder}/${id}`;
  }

  get(id: string): Entry | undefined {
    return this.overflow.get(id) ?? read<Entry>(this.keyOf(id));
  }

  /** Catches up with the storage. */
  refresh(): void {
    const kept = keysUnder(this.folder).map((key) => key.slice(this.folder.length + 1));
    const ids = new Set([
      ...kept.filter((name) => name.length === 2 * ID_BYTES),
      ...this.overflow.keys(),
    ]);
    const entries = [...ids].flatMap((id) => this.get(id) ?? []);
    this.entries.value = entries.sort((a, b) => (a.at + a.id < b.at + b.id ? -1 : 1));
    this.unsaved.value = this.unsaved.peek().filter((id) => ids.has(id));
    for (const id of this.files.keys()) if (!ids.has(id)) this.release(id);
    for (const { id, picture } of entries) if (picture) void this.file(id);
  }

  add(content: Content, file?: Blob): void {
    this.refresh();
    // Later than the last, even within one millisecond or after the clock was set back.
    const last = Date.parse(this.entries.value.at(-1)?.at ?? "") || 0;
    const at = new Date(Math.max(Date.now(), last + 1)).toISOString();
    const entry = { ...content, id: randomHex(ID_BYTES), at };
    if (file) this.files.set(entry.id, Promise.resolve(file));
    this.put(entry);
    if (!file) return;
    this.show(entry.id, file);
    void this.saveFile(entry.id, file);
  }

  /** Never brings back one that another tab has sent or discarded. */
  change(id: string, changes: Partial<Entry>): void {
    const entry = this.get(id);
    if (entry) this.put({ ...entry, ...changes });
  }

  remove(id: string): void {
    const hadFile = this.files.has(id);
    this.overflow.delete(id);
    remove(this.keyOf(id));
    this.refresh();
    if (hadFile) sweepBlobs();
  }

  file(id: string): Promise<Blob | undefined> {
    const file = this.files.get(id) ?? this.loadFile(id);
    this.files.set(id, file);
    return file;
  }

  close(): void {
    for (const id of this.files.keys()) this.release(id);
  }

  private put(entry: Entry): void {
    if (keep(this.keyOf(entry.id), entry)) this.overflow.delete(entry.id);
    else {
      this.overflow.set(entry.id, entry);
      this.unsaved.value = [...this.unsaved.value, entry.id];
    }
    this.refresh();
  }

  private async saveFile(id: string, file: Blob): Promise<void> {
    const saved = await (await loadBlobs())?.save(this.keyOf(id), file);
    if (!this.get(id)) sweepBlobs();
    else if (!saved) this.unsaved.value = [...this.unsaved.value, id];
    // Tells other tabs that they can read it now.
    else this.change(id, { hasFile: true });
  }

  private async loadFile(id: string): Promise<Blob | undefined> {
    const file = await (await loadBlobs())?.load(this.keyOf(id));
    if (!file) this.files.delete(id);
    else if (this.files.has(id)) this.show(id, file);
    return file;
  }

  private show(id: string, file: Blob): void {
    if (!this.get(id)?.picture?.width) return;
    this.urls.value = { ...this.urls.value, [id]: URL.createObjectURL(file) };
  }

  private release(id: string): void {
    const { [id]: url, ...others } = this.urls.peek();
    if (url) URL.revokeObjectURL(url);
    this.urls.value = others;
    this.files.delete(id);
  }
}
