import { answer, api } from "../../api/client";
import type { components } from "../../api/schema";

export type Schemas = components["schemas"];
export type { PageLine } from "../../api/types";

export const TITLE_CHARACTERS = 255;

export const ofPage = (id: string) => ({ params: { path: { id } } });
export const ofRevision = (id: string, revision: number) => ({
  params: { path: { id, revision } },
});

export const readPage = (id: string) => answer(api.GET("/api/pages/{id}", ofPage(id)));

export const readLinks = (id: string) => answer(api.GET("/api/pages/{id}/links", ofPage(id)));

export const createPage = (body: Partial<Schemas["NewPage"]>) =>
  answer(api.POST("/api/pages", { body: { title: "", markdown: "", ...body } }));

export const changePage = (id: string, body: Schemas["PageChange"]) =>
  answer(api.PATCH("/api/pages/{id}", { ...ofPage(id), body }));

export const restorePage = (id: string) => answer(api.POST("/api/pages/{id}/restore", ofPage(id)));

export const removePage = (id: string, query: { erase?: boolean; dry_run?: boolean } = {}) =>
  answer(api.DELETE("/api/pages/{id}", { params: { path: { id }, query } }));

export const undoRevision = (id: string, revision: number) =>
  answer(api.POST("/api/pages/{id}/revisions/{revision}/undo", ofRevision(id, revision)));
