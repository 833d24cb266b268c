import { modelText } from "../../../i18n/modelChooser";
import { useLoad } from "../../../ui/useLoad";
import { modelCalls } from "./calls";

/** A few words on the model in use, for the row that leads to it. */
export function useModelName(slug?: string): string {
  const model = useLoad(modelCalls(slug).read).data;
  return (model && (model.source === "own" ? model.name : modelText()[model.source])) || "…";
}
