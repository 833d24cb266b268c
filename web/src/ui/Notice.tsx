import { CircleAlert, CircleCheck, Info } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { explain } from "../i18n";
import "./notice.css";

const ICONS = { info: Info, good: CircleCheck, bad: CircleAlert };

interface Props {
  tone?: keyof typeof ICONS;
  children: ComponentChildren;
  actions?: ComponentChildren;
}

export function Notice({ tone = "info", children, actions }: Props) {
  const Icon = ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon size={18} />
      <p>{children}</p>
      {actions && <div class="buttons">{actions}</div>}
    </div>
  );
}

export function ProblemNotice({ problem }: { problem?: { code: string; detail: string } | null }) {
  return problem ? <Notice tone="bad">{explain(problem)}</Notice> : null;
}
