import { useState } from "preact/hooks";
import { ModelChooser } from "../../apps/settings/model/ModelChooser";
import { t } from "../../i18n";
import { Tick } from "../../ui/Tick";
import { replace } from "../route";
import { Welcome } from "./Welcome";

export function FirstModel() {
  const [imports, setImports] = useState(false);
  return (
    <Welcome compact title={t().welcome.model} text={t().welcome.modelText}>
      <div class="welcome-offer">
        <Tick checked={imports} onChange={setImports}>
          {t().welcome.bring}
        </Tick>
      </div>
      <ModelChooser onDone={() => replace(imports ? "/settings/import" : "/chat")} />
    </Welcome>
  );
}
