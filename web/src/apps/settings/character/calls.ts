import { answer, api, ofCompanion } from "../../../api/client";
import type { components } from "../../../api/schema";

type Schemas = components["schemas"];

export type Card = Schemas["CardView"];
export type CardChange = Schemas["CardChange"];
export type Entry = Schemas["LoreView"];
export type EntryChange = Schemas["LoreChange"];
export type Line = Schemas["LoreLine"];
export type Fired = Schemas["FiredLore"];
export type Book = Schemas["BookView"];

const LORE = "/api/companions/{slug}/lore";
const ENTRY = "/api/companions/{slug}/lore/{id}";
const ofEntry = (slug: string, id: number) => ({ params: { path: { slug, id } } });

export const readCard = (slug: string) =>
  answer(api.GET("/api/companions/{slug}/card", ofCompanion(slug)));

export const changeCard = (slug: string, body: CardChange) =>
  answer(api.PATCH("/api/companions/{slug}/card", { ...ofCompanion(slug), body }));

export const greet = (slug: string, number: number) =>
  answer(api.PUT("/api/companions/{slug}/greeting", { ...ofCompanion(slug), body: { number } }));

/** The first `count` pages, as one. */
export async function listLore(slug: string, q: string, count: number) {
  const load = (cursor = 0) =>
    answer(api.GET(LORE, { params: { path: { slug }, query: { q, cursor } } }));
  let list = await load();
  for (let loaded = 1; loaded < count && list.next; loaded++) {
    const page = await load(Number(list.next));
    list = { ...page, items: [...list.items, ...page.items] };
  }
  return list;
}

export const tryLore = (slug: string, text: string) =>
  answer(api.POST(`${LORE}/try`, { ...ofCompanion(slug), body: { text, recursive: true } }));

export const readEntry = (slug: string, id: number) => answer(api.GET(ENTRY, ofEntry(slug, id)));

export const saveEntry = (slug: string, id: number | undefined, body: EntryChange) =>
  id === undefined
    ? answer(api.POST(LORE, { ...ofCompanion(slug), body }))
    : answer(api.PATCH(ENTRY, { ...ofEntry(slug, id), body }));

export const eraseEntry = (slug: string, id: number) =>
  answer(api.DELETE(ENTRY, ofEntry(slug, id)));

export const changeBook = (slug: string, body: Schemas["BookChange"]) =>
  answer(api.PATCH(LORE, { ...ofCompanion(slug), body }));

export const eraseLore = (slug: string) => answer(api.DELETE(LORE, ofCompanion(slug)));
