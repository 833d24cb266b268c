import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import type { components } from "../../../api/schema";
import { toolText } from "../../../i18n/tools";
import { Screen } from "../../../shell/Screen";
import { Segments } from "../../../ui/Form";
import { ProblemNotice } from "../../../ui/Notice";
import { Pending } from "../../../ui/State";
import { Switch } from "../../../ui/Switch";
import { useLoad } from "../../../ui/useLoad";
import { Group } from "../Group";
import { useChoice } from "../useChoice";
import { Activity } from "./Activity";

type Tool = components["schemas"]["ToolView"];

export function ToolsScreen() {
  const text = toolText();
  const [view, setView] = useState<"activity" | "switches">("activity");
  return (
    <Screen title={text.title} parent="/settings">
      <Segments
        label={text.about}
        value={view}
        options={[
          ["activity", text.activity],
          ["switches", text.switches],
        ]}
        onChange={setView}
      />
      {view === "activity" ? <Activity /> : <Switches />}
    </Screen>
  );
}

function Switches() {
  const { data, problem, reload } = useLoad(() => answer(api.GET("/api/tools")));
  if (!data) return <Pending problem={problem} retry={reload} />;
  return (
    <>
      {Object.entries(toolText().scopes).map(([scope, title]) => (
        <Group key={scope} title={title}>
          <div class="card stack">
            {data.items
              .filter((tool) => tool.scope === scope)
              .map((tool) => (
                <ToolSwitch key={tool.name} tool={tool} onSaved={reload} />
              ))}
          </div>
        </Group>
      ))}
    </>
  );
}

function ToolSwitch({ tool, onSaved }: { tool: Tool; onSaved: () => void }) {
  const { name, description } = tool;
  const [label, hint] = toolText().tools[name] ?? [name, description];
  const { value, problem, choose } = useChoice(tool.enabled, (enabled) => {
    const request = { params: { path: { name } }, body: { enabled } };
    return answer(api.PUT("/api/tool-switches/{name}", request)).then(onSaved);
  });
  return (
    <>
      <Switch label={label} hint={hint} on={value} onChange={choose} />
      <ProblemNotice problem={problem} />
    </>
  );
}
