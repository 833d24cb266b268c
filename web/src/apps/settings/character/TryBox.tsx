import { useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Companion } from "../../../api/types";
import { characterText } from "../../../i18n/character";
import { TextField } from "../../../ui/Form";
import { Notice, ProblemNotice } from "../../../ui/Notice";
import { Row } from "../../../ui/Row";
import { type Fired, tryLore } from "./calls";
import { titleOf } from "./LoreRow";
import { useLatest } from "./useLatest";

const SETTLE_MS = 250;
const MOST_SHOWN = 30;

/** Shows which entries a message would call up, as it is typed. */
export function TryBox(props: { companion: Companion; onOpen: (id: number) => void }) {
  const text = characterText();
  const typed = useSignal("");
  const [said, setSaid] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setSaid(typed.value.trim()), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [typed.value]);
  const load = async () => (said ? tryLore(props.companion.slug, said) : null);
  const { data: tried, problem } = useLatest(load, [props.companion, said]);
  // What the words called up matters more here than what is always there.
  const items = [...(tried?.items ?? [])].sort((a, b) => Number(!a.key) - Number(!b.key));
  return (
    <section class="stack tight">
      <TextField
        label={text.tryIt}
        placeholder={text.tryExample}
        value={typed}
        maxLength={32_000}
      />
      <ProblemNotice problem={problem} />
      {tried && (
        <div class="stack tight" role="status" aria-label={text.tryIt}>
          {items.length === 0 && <p class="hint unused">{text.nothingFires}</p>}
          <div class="rows compact fired">
            {items.slice(0, MOST_SHOWN).map((fired) => (
              <Row
                key={fired.id}
                picture={null}
                title={titleOf(fired)}
                detail={reason(fired)}
                onClick={() => props.onOpen(fired.id)}
              />
            ))}
          </div>
          {items.length > MOST_SHOWN && (
            <p class="hint unused">{text.andMore(items.length - MOST_SHOWN)}</p>
          )}
          {tried.slow_keys.length > 0 && (
            <Notice>{text.slowKeys(tried.slow_keys.slice(0, 5).join(" "))}</Notice>
          )}
        </div>
      )}
    </section>
  );
}

function reason({ key, by_lore, chance, fits }: Fired): string {
  const text = characterText();
  const cause = key ? (by_lore ? text.byLore : text.byKey)(key) : text.always;
  const parts = [cause, chance < 100 && text.byChance(chance), !fits && text.overBudget];
  return parts.filter(Boolean).join(" · ");
}
