import { batch, signal } from "@preact/signals";
import { read, remove } from "../../../shell/device";
import type { Picked } from "./picking";
import { type Quote, quoteOf } from "./quotes";
import { keep } from "./storage";

const drafts = new Map<string, Draft>();

export function quoteInDraft(slug: string, message: Quote): void {
  const draft = drafts.get(slug);
  if (!draft) return;
  draft.setQuote(quoteOf(message));
  draft.wantsFocus.value = true;
}

/** What is being written to one companion. The device keeps its text and its quote. */
export class Draft {
  readonly text = signal("");
  readonly quote = signal<Quote | undefined>(undefined);
  readonly pictures = signal<Picked[]>([]);
  readonly wantsFocus = signal(false);

  constructor(
    private readonly slug: string,
    readonly key: string,
  ) {
    drafts.set(slug, this);
    this.restore();
  }

  restore(): void {
    const kept = read<{ text: string; quote?: Quote }>(this.key);
    batch(() => {
      this.text.value = kept?.text ?? "";
      this.quote.value = kept?.quote;
    });
  }

  setText(text: string): void {
    this.text.value = text;
    this.save();
  }

  setQuote(quote?: Quote): void {
    this.quote.value = quote;
    this.save();
  }

  removePictures(gone = this.pictures.value): void {
    for (const { url } of gone) if (url) URL.revokeObjectURL(url);
    this.pictures.value = this.pictures.value.filter((picture) => !gone.includes(picture));
  }

  clear(): void {
    remove(this.key);
    this.restore();
    this.removePictures();
  }

  close(): void {
    this.removePictures();
    if (drafts.get(this.slug) === this) drafts.delete(this.slug);
  }

  private save(): void {
    const [text, quote] = [this.text.value, this.quote.value];
    if (text || quote) keep(this.key, { text, quote });
    else remove(this.key);
  }
}
