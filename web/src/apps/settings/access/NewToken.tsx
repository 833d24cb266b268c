import { Check, Copy } from "lucide-preact";
import type { RefObject } from "preact";
import { useRef } from "preact/hooks";
import { Problem } from "../../../api/problem";
import type { components } from "../../../api/schema";
import { accessText } from "../../../i18n/access";
import { toolText } from "../../../i18n/tools";
import { Button } from "../../../ui/Button";
import { copy } from "../../../ui/copy";
import { ProblemNotice } from "../../../ui/Notice";
import { useAction } from "../../../ui/useAction";

export type MadeToken = components["schemas"]["MadeToken"];

export const mcpAddress = () => `${location.origin}/mcp/`;

function useCopying(text: string, shown: RefObject<HTMLElement | null>) {
  return useAction(async () => {
    if (!(await copy(text, shown.current as Node))) throw new Problem("not_copied");
  });
}

function CopyButton({ copying, label }: { copying: ReturnType<typeof useCopying>; label: string }) {
  return (
    <Button primary onClick={copying.run}>
      {copying.done ? <Check size={18} /> : <Copy size={18} />}
      <span aria-live="polite">{copying.done ? accessText().tokens.copied : label}</span>
    </Button>
  );
}

export function NewToken({ made, onDone }: { made: MadeToken; onDone: () => void }) {
  const text = accessText().tokens;
  const shown = useRef<HTMLElement>(null);
  const copying = useCopying(made.token, shown);
  return (
    <>
      <section class="card stack">
        <div class="secret-card" role="status">
          <h2>{made.name}</h2>
          <p class="hint">{text.once}</p>
          <code ref={shown}>{made.token}</code>
        </div>
        <ProblemNotice problem={copying.problem} />
        <div class="buttons">
          <Button onClick={onDone}>{text.done}</Button>
          <CopyButton copying={copying} label={text.copy} />
        </div>
      </section>
      {made.scopes && <Configuration token={made.token} />}
    </>
  );
}

function Configuration({ token }: { token: string }) {
  const text = toolText().token;
  const dianji = { type: "http", url: mcpAddress(), headers: { Authorization: `Bearer ${token}` } };
  const json = JSON.stringify({ mcpServers: { dianji } }, null, 2);
  const shown = useRef<HTMLPreElement>(null);
  const copying = useCopying(json, shown);
  return (
    <section class="card stack">
      <div class="stack tight">
        <h2>{text.configuration}</h2>
        <p class="hint">{text.paste}</p>
        <pre class="verbatim-text" ref={shown}>
          {json}
        </pre>
      </div>
      <ProblemNotice problem={copying.problem} />
      <CopyButton copying={copying} label={text.copyConfiguration} />
    </section>
  );
}
