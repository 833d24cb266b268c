import { signal } from "@preact/signals";
import { answer, api } from "../../../api/client";
import { asProblem, type Problem } from "../../../api/problem";
import { titleOf } from "../../../i18n/notes";
import { read, write } from "../../../shell/device";
import type { PageLine } from "../calls";
import { isGap, type Notes, oneFor } from "../notes";
import { canBeLinked } from "../wikiLink";

const byName = new Intl.Collator(["zh", "en"], { numeric: true }).compare;
const PAUSE_MS = 300;

export interface TreeRow {
  page: PageLine;
  depth: number;
  within: number;
}

/** Every page's title and place, kept current. */
export class Tree {
  /** By id. Replaced when a page comes, goes, moves or is renamed, but not when it is saved. */
  readonly pages = signal<Map<string, PageLine> | null>(null);
  readonly problem = signal<Problem | null>(null);
  readonly unfolded;
  private children = new Map<string | null, PageLine[]>();
  private loading?: Promise<void>;
  private isStale = false;

  constructor(private readonly notes: Notes) {
    this.unfolded = signal(new Set(read<string[]>(`${notes.folder}/unfolded-pages`)));
    notes.listen((event) => {
      if (event.type === "page") this.put(event.page);
      else if (event.type === "pages" || isGap(event)) void this.load();
    });
    void this.load();
  }

  /** An import sends events in bursts, so there is one load at a time, and one after the last. */
  readonly load = (): Promise<void> => {
    this.isStale = true;
    this.loading ??= this.loadWhileStale();
    return this.loading;
  };

  private async loadWhileStale(): Promise<void> {
    while (this.isStale && !this.notes.closed.aborted) {
      this.isStale = false;
      this.problem.value = null;
      try {
        this.hold((await answer(api.GET("/api/pages"))).items);
      } catch (error) {
        this.problem.value = asProblem(error);
      }
      await new Promise((go) => setTimeout(go, this.isStale ? PAUSE_MS : 0));
    }
    this.loading = undefined;
  }

  put({ id, title, parent, revision, size, is_folder, created_at, updated_at }: PageLine): void {
    const line = { id, title, parent, revision, size, is_folder, created_at, updated_at };
    const pages = this.pages.peek();
    const known = pages?.get(id);
    if (known?.title === title && known.parent === parent) {
      Object.assign(known, line);
      return;
    }
    // A list that is on its way may be older than this.
    if (this.loading) this.isStale = true;
    if (pages) this.hold([...new Map(pages).set(id, line).values()]);
  }

  private hold(lines: PageLine[]): void {
    this.children = new Map();
    for (const page of lines) {
      const siblings = this.children.get(page.parent) ?? [];
      this.children.set(page.parent, siblings);
      siblings.push(page);
    }
    const rank = (page: PageLine) => Number(!page.is_folder && !this.children.has(page.id));
    for (const siblings of this.children.values()) {
      siblings.sort((a, b) => rank(a) - rank(b) || byName(a.title, b.title));
    }
    this.pages.value = new Map(lines.map((page) => [page.id, page]));
  }

  get(id: string | null): PageLine | undefined {
    return this.pages.value?.get(id ?? "");
  }

  within(id: string | null): PageLine[] {
    return (this.pages.value && this.children.get(id)) ?? [];
  }

  /** From the top down. */
  above(page: PageLine): PageLine[] {
    const path: PageLine[] = [];
    // Two moves heard in the wrong order could make a ring for a moment.
    for (let at = this.get(page.parent); at && !path.includes(at); at = this.get(at.parent)) {
      path.unshift(at);
    }
    return path;
  }

  placeOf(page: PageLine): string {
    return this.above(page).map(titleOf).join(" / ");
  }

  canMove(id: string, into: PageLine): boolean {
    return ![into, ...this.above(into)].some((one) => one.id === id);
  }

  /** Its title, or its path if another page has that title too. */
  linkTo(page: PageLine): string {
    const namesakes = this.matching(page.title).filter(({ title }) => title === page.title);
    const path = [...this.above(page), page].map(({ title }) => title);
    return namesakes.length > 1 && path.every(canBeLinked) ? path.join("/") : page.title;
  }

  /** Pages whose title holds these words: first those that begin so, then the last changed. */
  matching(words: string): PageLine[] {
    const wanted = words.trim().toLowerCase();
    const found = [...(this.pages.value?.values() ?? [])]
      .map((page) => ({ page, at: page.title.toLowerCase().indexOf(wanted) }))
      .filter(({ at }) => at >= 0);
    const later = (a: PageLine, b: PageLine) => (a.updated_at > b.updated_at ? -1 : 1);
    found.sort((a, b) => Math.sign(a.at) - Math.sign(b.at) || later(a.page, b.page));
    return found.map(({ page }) => page);
  }

  /** The rows in view when only `unfolded` show what is within them. */
  rows(unfolded: Set<string>, without?: string): TreeRow[] {
    const rows: TreeRow[] = [];
    const add = (parent: string | null, depth: number) => {
      for (const page of this.within(parent)) {
        if (page.id === without) continue;
        rows.push({ page, depth, within: this.within(page.id).length });
        if (unfolded.has(page.id)) add(page.id, depth + 1);
      }
    };
    add(null, 0);
    return rows;
  }

  setUnfolded(ids: Set<string>): void {
    this.unfolded.value = ids;
    write(`${this.notes.folder}/unfolded-pages`, [...ids]);
  }

  reveal(page: PageLine): void {
    const ids = new Set([...this.unfolded.peek(), ...this.above(page).map(({ id }) => id)]);
    if (ids.size > this.unfolded.peek().size) this.setUnfolded(ids);
  }
}

export const treeOf = oneFor((notes) => new Tree(notes));
