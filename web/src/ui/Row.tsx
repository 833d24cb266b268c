import { Check, ChevronRight, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import "./rows.css";

interface Props {
  picture: ComponentChildren;
  title: string;
  detail?: string;
  current?: boolean;
  onClick: () => void;
}

export function Row({ picture, title, detail, current, onClick }: Props) {
  return (
    <button type="button" class="row" aria-current={current} onClick={onClick}>
      {picture}
      <span class="row-text">
        <span class="truncate">{title}</span>
        {detail && <span class="hint truncate">{detail}</span>}
      </span>
      {current ? <Check size={18} /> : <ChevronRight size={18} />}
    </button>
  );
}

export function RowIcon({ icon: Icon }: { icon: LucideIcon }) {
  return (
    <span class="row-icon">
      <Icon size={20} />
    </span>
  );
}
