import { Sparkles } from "lucide-preact";
import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import type { components } from "../../../api/schema";
import { formatMoment } from "../../../i18n/format";
import { toolText } from "../../../i18n/tools";
import { Button } from "../../../ui/Button";
import { classes } from "../../../ui/classes";
import { More } from "../../../ui/Form";
import { Pending, State } from "../../../ui/State";
import { useLoad } from "../../../ui/useLoad";
import { Group } from "../Group";
import "./tools.css";

type ToolCall = components["schemas"]["ToolCallView"];

export function Activity() {
  return (
    <Group note={toolText().kept}>
      <Calls />
    </Group>
  );
}

/** One page of the audit, and on request those after it. */
function Calls({ cursor }: { cursor?: number }) {
  const text = toolText();
  const [goesOn, setGoesOn] = useState(false);
  const { data, problem, reload } = useLoad(() =>
    answer(api.GET("/api/tool-calls", { params: { query: { cursor } } })),
  );
  if (!data) return <Pending problem={problem} retry={reload} />;
  if (!data.items.length) {
    return <State picture={<Sparkles size={32} />} title={text.empty} text={text.emptyText} />;
  }
  return (
    <>
      <ul class="rows tool-calls">
        {data.items.map((call) => (
          <CallRow key={call.id} call={call} />
        ))}
      </ul>
      {data.next && !goesOn && <Button onClick={() => setGoesOn(true)}>{text.more}</Button>}
      {goesOn && <Calls cursor={Number(data.next)} />}
    </>
  );
}

function CallRow({ call }: { call: ToolCall }) {
  const text = toolText();
  const { outcome } = call;
  const who = call.token ?? (call.actor === "share" ? text.sharedReader : text.via[call.via]);
  return (
    <li>
      <div class="tool-call-head">
        <span>{text.tools[call.tool]?.[0] ?? text.unknownTool}</span>
        <span class={classes("tag", { "not-done": outcome !== "done" })}>
          {outcome ? (text.outcomes[outcome] ?? text.failed) : text.unfinished}
        </span>
      </div>
      {call.page && <p class="truncate">{call.title || text.untitled}</p>}
      <p class="hint">{[who, formatMoment(new Date(call.at))].join(" · ")}</p>
      {call.flags.map((flag) => (
        <p key={flag} class="hint tool-call-flag">
          {text.flags[flag]}
        </p>
      ))}
      {call.text && (
        <More label={text.details}>
          <pre class="verbatim-text">{call.text}</pre>
        </More>
      )}
    </li>
  );
}
