import { ChevronLeft, MessagesSquare, Plus, SlidersHorizontal, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { t } from "../../../i18n";
import { aiText } from "../../../i18n/pageAi";
import { go } from "../../../shell/route";
import { wide } from "../../../shell/viewport";
import { Segments } from "../../../ui/Form";
import { Sheet } from "../../../ui/Sheet";
import { useLoad } from "../../../ui/useLoad";
import { useEvents } from "../context";
import type { Editor } from "../editor/editor";
import { Failure } from "../Failure";
import { isGap, pagePath } from "../notes";
import type { OpenPage } from "../saving/openPage";
import { AgentTerms } from "./AgentTerms";
import { AskBox } from "./AskBox";
import { askingOf, type Thread } from "./asking";
import { Feed } from "./Feed";
import { Threads } from "./Threads";
import { Audit, Tools } from "./Tools";
import "./ai.css";

type View = "feed" | "threads" | "agent" | "tools" | "audit";

interface Props {
  page: OpenPage;
  /** While it is shown, for its selection. */
  editor?: Editor;
  onClose: () => void;
}

/** A thread of another page, which opens with that page. */
let picked: Thread | undefined;

/** Beside the page, or on a phone a sheet over it. Runs are the server's, and go on without it. */
export function AiPanel(props: Props) {
  const { title } = aiText();
  if (!wide.value) {
    return (
      <Sheet title={title} onClose={props.onClose}>
        <Panel {...props} />
      </Sheet>
    );
  }
  return (
    <aside class="ai-side" aria-label={title}>
      <header class="bar">
        <h2>{title}</h2>
        <IconButton icon={X} label={t().common.close} onClick={props.onClose} />
      </header>
      <Panel {...props} />
    </aside>
  );
}

function IconButton(props: { icon: typeof X; label: string; onClick: () => void }) {
  const { icon: Icon, label, onClick } = props;
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon size={20} />
    </button>
  );
}

function Panel({ page, editor }: Props) {
  const text = aiText();
  const asking = askingOf(page);
  const [view, setView] = useState<View>("feed");
  const agents = useLoad(() => answer(api.GET("/api/agents")));
  const refreshed = useLoad(() => {
    if (picked?.page === page.id) [asking.thread.value, picked] = [picked, undefined];
    return asking.refresh();
  });
  useEvents((event) => (event.type === "threads" || isGap(event)) && refreshed.reload());
  const thread = asking.thread.value;
  const all = agents.data?.items ?? [];
  const wanted = (thread ?? asking.terms.value).agent;
  const agent = all.find((one) => (wanted ? one.name === wanted : !one.is_external));

  function open(next: Thread | null): void {
    if (next && next.page !== page.id) {
      picked = next;
      go(pagePath(next.page));
      return;
    }
    asking.thread.value = next;
    asking.quickEdits.value = asking.quickEdits.peek().filter((edit) => edit.busy.peek());
    setView("feed");
  }
  return (
    <div class="ai-panel">
      <div class="ai-head">
        {view !== "feed" && (
          <IconButton icon={ChevronLeft} label={text.toThread} onClick={() => setView("feed")} />
        )}
        <p class="hint truncate">
          {[thread?.title || text.newThread, agent?.title].filter(Boolean).join(" · ")}
        </p>
        <IconButton icon={Plus} label={text.newThread} onClick={() => open(null)} />
        <IconButton
          icon={MessagesSquare}
          label={text.threads.title}
          onClick={() => setView("threads")}
        />
        <IconButton
          icon={SlidersHorizontal}
          label={text.settings}
          onClick={() => setView("agent")}
        />
      </div>
      {view === "feed" ? (
        <>
          <Feed asking={asking} />
          <Failure problem={refreshed.problem ?? agents.problem ?? agent?.problem} />
          <AskBox asking={asking} editor={editor} />
        </>
      ) : (
        <div class="ai-feed stack">
          {view === "threads" ? (
            <Threads page={page.id} onPick={open} />
          ) : (
            <Segments<View>
              label={text.settings}
              value={view}
              options={[
                ["agent", text.agent],
                ["tools", text.toolsTitle],
                ["audit", text.audit.title],
              ]}
              onChange={setView}
            />
          )}
          {view === "agent" && <AgentTerms asking={asking} agents={all} agent={agent} />}
          {view === "tools" && <Tools />}
          {view === "audit" && <Audit />}
        </div>
      )}
    </div>
  );
}
