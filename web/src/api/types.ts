import type { components } from "./schema";

type Schemas = components["schemas"];

export type Account = Schemas["AccountView"];
export type Companion = Schemas["CompanionView"];
export type Message = Schemas["MessageView"];
export type Reply = Schemas["ReplyView"];
export type Preset = Schemas["PresetView"];
export type Model = Schemas["ModelView"];
export type LocalModel = Schemas["LocalModelView"];
export type ServerSettings = Schemas["ServerView"];
