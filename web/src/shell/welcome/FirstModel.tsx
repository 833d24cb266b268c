import { ModelChooser } from "../../apps/settings/model/ModelChooser";
import { t } from "../../i18n";
import { replace } from "../route";
import { Welcome } from "./Welcome";

export function FirstModel() {
  return (
    <Welcome compact title={t().welcome.model} text={t().welcome.modelText}>
      <ModelChooser onDone={() => replace("/chat")} />
    </Welcome>
  );
}
