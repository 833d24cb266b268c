import type { components } from "./schema";

type Schemas = components["schemas"];

export type Account = Schemas["Account"];
export type Companion = Schemas["Companion"];
export type Message = Schemas["Message"];
export type Reply = Schemas["Reply"];
export type Preset = Schemas["Preset"];
export type Model = Schemas["Model"];
export type LocalModel = Schemas["LocalModel"];
export type ServerSettings = Schemas["ServerSettings"];
