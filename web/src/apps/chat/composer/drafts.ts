import { batch, signal } from "@preact/signals";
import { read, remove } from "../../../shell/device";
import { DraftPictures } from "./draftPictures";
import { type Quote, quoteOf } from "./quotes";
import { keep } from "./storage";

const drafts = new Map<string, Draft>();

export function quoteInDraft(slug: string, message: Quote): void {
  const draft = drafts.get(slug);
  if (!draft) return;
  draft.setQuote(quoteOf(message));
  draft.wantsFocus.value = true;
}

/** What is being written to one companion. The device keeps all of it. */
export class Draft {
  readonly text = signal("");
  readonly quote = signal<Quote | undefined>(undefined);
  readonly pictures: DraftPictures;
  readonly wantsFocus = signal(false);
  private closed = false;

  constructor(
    private readonly slug: string,
    readonly key: string,
  ) {
    this.pictures = new DraftPictures(key);
    drafts.set(slug, this);
    this.restore();
  }

  restore(): void {
    const kept = read<{ text: string; quote?: Quote }>(this.key);
    batch(() => {
      this.text.value = kept?.text ?? "";
      this.quote.value = kept?.quote;
    });
    this.pictures.restore();
  }

  setText(text: string): void {
    this.text.value = text;
    this.save();
  }

  setQuote(quote?: Quote): void {
    this.quote.value = quote;
    this.save();
  }

  clear(): void {
    remove(this.key);
    this.pictures.clear();
    this.restore();
  }

  close(): void {
    this.closed = true;
    this.pictures.close();
    if (drafts.get(this.slug) === this) drafts.delete(this.slug);
  }

  private save(): void {
    if (this.closed) return;
    const [text, quote] = [this.text.value, this.quote.value];
    if (text || quote) keep(this.key, { text, quote });
    else remove(this.key);
  }
}
