import { signal } from "@preact/signals";
import { clear, keysUnder, read, remove } from "../../../shell/device";
import { type Picked, preview } from "./picking";
import { keep, loadBlobs, sweepBlobs } from "./storage";

interface Chosen extends Picked {
  /** Of its note in the storage, and of its file. Keys sort in the order of choosing. */
  key: string;
  /** Whether it would outlast this tab. */
  saved?: boolean;
}

/** The pictures of a draft, shared by all tabs. What the storage does not take, this tab holds. */
export class DraftPictures {
  private readonly chosen = signal<Chosen[]>([]);
  private lastAt = 0;
  private closed = false;

  constructor(private readonly folder: string) {}

  get value(): Chosen[] {
    return this.chosen.value;
  }

  add(picked: Picked): void {
    this.lastAt = Math.max(Date.now(), this.lastAt + 1);
    const picture = { ...picked, key: `${this.folder}/${this.lastAt}` };
    this.show(picture);
    if (!this.closed) void this.save(picture);
  }

  remove(picture: Chosen): void {
    remove(picture.key);
    this.release([picture]);
    sweepBlobs();
  }

  clear(): void {
    const hadFiles = keysUnder(this.folder).length > 0;
    clear(this.folder);
    this.release(this.chosen.peek());
    if (hadFiles) sweepBlobs();
  }

  /** Catches up with the storage. */
  restore(): void {
    const keys = keysUnder(this.folder);
    this.release(this.chosen.peek().filter(({ key, saved }) => saved && !keys.includes(key)));
    for (const key of keys) if (!this.has(key)) void this.load(key);
  }

  close(): void {
    this.closed = true;
    this.release(this.chosen.peek());
  }

  private has(key: string): boolean {
    return this.chosen.peek().some((picture) => picture.key === key);
  }

  private async save(picture: Chosen): Promise<void> {
    const { key, file } = picture;
    // The note comes first, since a file without one is swept away.
    if (!keep(key, {})) return;
    const saved = await (await loadBlobs())?.save(key, file);
    if (!read(key)) sweepBlobs();
    else if (!saved) remove(key);
    // Tells other tabs that they can read it now.
    else picture.saved = keep(key, { name: file.name });
  }

  private async load(key: string): Promise<void> {
    const name = read<{ name?: string }>(key)?.name;
    if (name === undefined) return;
    const stored = await (await loadBlobs())?.load(key);
    // A copy, because sending deletes the stored file before it is uploaded.
    const bytes = await stored?.arrayBuffer().catch(() => undefined);
    if (!bytes) return;
    const picked = await preview(new File([bytes], name, { type: stored?.type }));
    const picture = { ...picked, key, saved: true };
    if (read(key)) this.show(picture);
    else this.release([picture]);
  }

  private show(picture: Chosen): void {
    if (this.closed || this.has(picture.key)) this.release([picture]);
    else
      this.chosen.value = [...this.chosen.peek(), picture].sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  private release(gone: Chosen[]): void {
    for (const { url } of gone) if (url) URL.revokeObjectURL(url);
    this.chosen.value = this.chosen.peek().filter((picture) => !gone.includes(picture));
  }
}
