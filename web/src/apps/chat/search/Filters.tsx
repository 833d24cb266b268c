import { useSignal } from "@preact/signals";
import { CalendarRange } from "lucide-preact";
import { useState } from "preact/hooks";
import { searchText } from "../../../i18n/search";
import { Button } from "../../../ui/Button";
import { DateField } from "../../../ui/DateField";
import { Form } from "../../../ui/Form";
import { Sheet } from "../../../ui/Sheet";
import { formatDays } from "./days";
import type { Search } from "./search";

export function Filters({ search, name }: { search: Search; name: string }) {
  const text = searchText();
  const [choosing, choose] = useState(false);
  const { role, since, until, inside } = search.query.value;
  const speakers = [
    ["user", text.you],
    ["companion", name],
  ] as const;
  return (
    <div class="archive-filters">
      {speakers.map(([speaker, label]) => (
        <button
          key={speaker}
          type="button"
          aria-label={text.saidBy(speaker === "user" ? undefined : name)}
          aria-pressed={role === speaker}
          onClick={() => search.ask({ role: role === speaker ? undefined : speaker, inside })}
        >
          <span class="truncate">{label}</span>
        </button>
      ))}
      <button
        type="button"
        class={since || until ? "archive-dates set" : "archive-dates"}
        aria-haspopup="dialog"
        onClick={() => choose(true)}
      >
        <span class="truncate">
          <CalendarRange size={15} />
          {since || until ? formatDays(since, until) : text.anyTime}
        </span>
      </button>
      {choosing && <DatesSheet search={search} onClose={() => choose(false)} />}
    </div>
  );
}

function DatesSheet({ search, onClose }: { search: Search; onClose: () => void }) {
  const text = searchText();
  const query = search.query.value;
  const since = useSignal(query.since);
  const until = useSignal(query.until);
  function apply(days: { since: string; until: string }): void {
    search.ask({ ...days, inside: query.inside });
    onClose();
  }
  return (
    <Sheet title={text.dates} onClose={onClose}>
      <Form onSubmit={() => apply({ since: since.value, until: until.value })}>
        <DateField label={text.since} value={since} />
        <DateField label={text.until} value={until} min={since.value} />
        <div class="buttons">
          <Button onClick={() => apply({ since: "", until: "" })}>{text.anyTime}</Button>
          <Button submit primary>
            {text.apply}
          </Button>
        </div>
      </Form>
    </Sheet>
  );
}
