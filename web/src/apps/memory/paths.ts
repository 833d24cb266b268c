import type { Kind } from "./types";

/** A kind as it is spelt in an address, both the API's and the app's. */
export const FOLDERS = {
  fact: "facts",
  experience: "experiences",
  highlight: "highlights",
  relation: "relations",
  diary: "diary",
} as const;

export type Folder = (typeof FOLDERS)[Kind];

export const folderNamed = (name?: string) => Object.values(FOLDERS).find((one) => one === name);

export const memoryPath = (slug: string, ...parts: string[]) =>
  ["/memory", slug, ...parts.filter(Boolean)].join("/");

export const storyPath = (slug: string, { kind, id }: { kind: Kind; id: string }) =>
  memoryPath(slug, FOLDERS[kind], id);

export const messagePath = (slug: string, id: string) => `/chat/${slug}/${id}`;
