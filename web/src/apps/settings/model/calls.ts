import { answer, api, ofCompanion } from "../../../api/client";
import type { components } from "../../../api/schema";

type Schemas = components["schemas"];

const OF_COMPANION = "/api/companions/{slug}/model";

/** The routes of the account's model, or of a companion's, which have the same shapes. */
export function modelCalls(slug?: string) {
  const path = (slug ? OF_COMPANION : "/api/model") as typeof OF_COMPANION;
  const whose = ofCompanion(slug ?? "");
  return {
    read: () => answer(api.GET(path, whose)),
    forget: () => answer(api.DELETE(path, whose)),
    chooseBuiltIn: () => answer(api.PUT(`${path}/built-in`, whose)),
    chooseOwn: (body: Schemas["OwnModel"]) => answer(api.PUT(path, { ...whose, body })),
    test: (body: Schemas["OwnModel"]) => answer(api.POST(`${path}/test`, { ...whose, body })),
    list: (body: Schemas["Provider"]) => answer(api.POST(`${path}/list`, { ...whose, body })),
  };
}

export type ModelCalls = ReturnType<typeof modelCalls>;
