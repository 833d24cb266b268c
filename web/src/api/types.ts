import type { MethodResponse } from "openapi-fetch";
import type { api } from "./client";
import type { components } from "./schema";

type Schemas = components["schemas"];

export type Account = Schemas["AccountView"];
export type Companion = Schemas["CompanionView"];
export type Message = Schemas["MessageView"];
export type Reply = Schemas["ReplyView"];
export type TrashedCompanion = Schemas["TrashedCompanion"];
export type Preset = Schemas["PresetView"];
export type Model = Schemas["ModelView"];
export type LocalModel = Schemas["LocalModelView"];
export type ServerSettings = Schemas["ServerView"];

// As the client answers them: it turns a relation's pair of ends into a plain list.
export type Why = MethodResponse<typeof api, "get", "/api/companions/{slug}/replies/{id}/why">;
export type Decided = MethodResponse<
  typeof api,
  "post",
  "/api/companions/{slug}/messages/{id}/remember"
>["items"][number];
