import type { LucideIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import type { components } from "../../../api/schema";
import { accessText } from "../../../i18n/access";
import { formatMoment } from "../../../i18n/format";
import { RowIcon } from "../../../ui/Row";
import { Confirm } from "../Confirm";
import "./access.css";

export type Access = components["schemas"]["AccessView"];

interface Props {
  access: Access;
  icon: LucideIcon;
  name: string;
  rights?: string[];
  words: { since: (moment: string) => string; revoke: string; ask: string; warning: string };
  revoke: () => Promise<unknown>;
}

/** A signed-in device or an API token, and the way to end it. */
export function AccessRow({ access, icon, name, rights, words, revoke }: Props) {
  const text = accessText();
  const [asking, setAsking] = useState(false);
  const used = access.last_used_at;
  return (
    <li class="access-row">
      <RowIcon icon={icon} />
      <span class="row-text">
        <span>
          {name} {access.current && <span class="tag">{text.thisDevice}</span>}
        </span>
        {rights?.map((line) => (
          <span key={line} class="hint">
            {line}
          </span>
        ))}
        <span class="hint">{words.since(formatMoment(new Date(access.created_at)))}</span>
        {!access.current && (
          <span class="hint">
            {used ? text.lastUsed(formatMoment(new Date(used))) : text.neverUsed}
          </span>
        )}
      </span>
      <button
        type="button"
        class="quiet-link"
        aria-label={`${words.revoke}: ${name}`}
        onClick={() => setAsking(true)}
      >
        {words.revoke}
      </button>
      {asking && (
        <Confirm
          title={words.ask}
          label={words.revoke}
          run={revoke}
          onClose={() => setAsking(false)}
        >
          <strong>{name}</strong>
          <br />
          {words.warning}
        </Confirm>
      )}
    </li>
  );
}
