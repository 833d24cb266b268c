import { changesOf } from "../../api/changes";
import { answer, api } from "../../api/client";
import { FOLDERS, type Folder } from "./paths";
import type {
  Erasing,
  NewExperience,
  NewFact,
  NewRelation,
  Review,
  Selection,
  Thing,
  ThingChange,
} from "./types";

const C = "/api/companions/{slug}";
export const FACTS_A_PAGE = 100;

export interface FactFilter {
  subject?: string;
  as_of?: string;
  all_times?: boolean;
}

export type Calls = ReturnType<typeof callsTo>;

/** Every call to one companion's memory. */
export function callsTo(slug: string) {
  const params = { path: { slug } };
  const asking = <Query>(query: Query) => ({ params: { ...params, query } });
  const ofThing = (id: string) => ({ path: { slug, id } });
  // Our own change shows even while the event stream is down. A refusal means that we were behind.
  const changing: typeof answer = (call) => answer(call).finally(() => changesOf(slug).value++);

  return {
    overview: () => answer(api.GET(`${C}/memory`, { params })),
    core: () => answer(api.GET(`${C}/core`, { params })),
    facts: (filter: FactFilter, cursor?: string) =>
      answer(api.GET(`${C}/facts`, asking({ ...filter, cursor, limit: FACTS_A_PAGE }))),
    timeline: (cursor?: string) => answer(api.GET(`${C}/timeline`, asking({ cursor }))),
    highlights: (cursor?: string) => answer(api.GET(`${C}/highlights`, asking({ cursor }))),
    relations: (cursor?: string) => answer(api.GET(`${C}/relations`, asking({ cursor }))),
    inbox: (cursor?: string) => answer(api.GET(`${C}/inbox`, asking({ cursor }))),
    changes: (cursor?: string) => answer(api.GET(`${C}/changes`, asking({ cursor }))),
    trashed: (cursor?: string) => answer(api.GET(`${C}/trash`, asking({ cursor }))),
    search: (q: string) => answer(api.GET(`${C}/memory/search`, asking({ q }))),
    searchChat: (q: string, cursor?: string) =>
      answer(api.GET(`${C}/messages`, asking({ q, cursor, limit: 20 }))),
    story: (folder: Folder, id: string) =>
      answer(api.GET(`${C}/${folder}/{id}`, { params: ofThing(id) })),

    addFact: (body: NewFact) => changing(api.POST(`${C}/facts`, { params, body })),
    addExperience: (body: NewExperience) =>
      changing(api.POST(`${C}/experiences`, { params, body })),
    addRelation: (body: NewRelation) => changing(api.POST(`${C}/relations`, { params, body })),
    edit: ({ kind, id }: Thing, body: ThingChange) =>
      changing(api.PATCH(`${C}/${FOLDERS[kind]}/{id}`, { params: ofThing(id), body })),
    review: (body: Review) => changing(api.POST(`${C}/inbox`, { params, body })),
    revise: (way: "undo" | "redo", id: number) =>
      changing(api.POST(`${C}/changes/{id}/${way}`, { params: { path: { slug, id } } })),

    trash: (body: Selection) => changing(api.POST(`${C}/trash`, { params, body })),
    restore: (body: Selection) => changing(api.POST(`${C}/restore`, { params, body })),
    previewErasing: (body: Erasing) =>
      answer(api.POST(`${C}/erase`, { params, body: { ...body, dry_run: true } })),
    erase: (body: Erasing) => changing(api.POST(`${C}/erase`, { params, body })),
    previewEmptying: () => answer(api.DELETE(`${C}/trash`, asking({ dry_run: true }))),
    emptyTrash: () => changing(api.DELETE(`${C}/trash`, { params })),
    find: (text: string, quick: boolean) =>
      answer(api.POST(`${C}/forget`, { params, body: { text, quick } })),

    reflection: (estimate: boolean) => answer(api.GET(`${C}/reflection`, asking({ estimate }))),
    startReflecting: () => changing(api.POST(`${C}/reflection`, { params })),
    stopReflecting: () => changing(api.DELETE(`${C}/reflection`, { params })),
  };
}
