import { ChevronRight, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import "./rows.css";

interface Props {
  picture: ComponentChildren;
  title: string;
  detail?: string;
  onClick: () => void;
}

export function Row({ picture, title, detail, onClick }: Props) {
  return (
    <button type="button" class="row" onClick={onClick}>
      {picture}
      <span class="row-text">
        <span class="truncate">{title}</span>
        {detail && <span class="hint truncate">{detail}</span>}
      </span>
      <ChevronRight size={18} />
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
