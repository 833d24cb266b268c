import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import type { components } from "../../../api/schema";
import type { Companion } from "../../../api/types";
import { toolText } from "../../../i18n/tools";
import { Segments } from "../../../ui/Form";
import { SearchBox } from "../../../ui/SearchBox";
import { Pending } from "../../../ui/State";
import { Tick } from "../../../ui/Tick";
import { useLoad } from "../../../ui/useLoad";

export type Scope = components["schemas"]["ToolView"]["scope"];

/** Null is all of them. */
export interface Grant {
  scopes: Scope[];
  pages: string[] | null;
  companions: string[] | null;
}

type Choice = { id: string; name: string };

const OF_PAGES: Scope[] = ["page.read", "block.write", "page.write"];
const OF_MEMORY: Scope[] = ["memory.read", "memory.write"];
const SHOWN = 8;

const holdsAny = (grant: Grant, scopes: Scope[]) => scopes.some((s) => grant.scopes.includes(s));

/** Without the choices that no ticked scope uses. Null if it would allow nothing. */
export function inForce(grant: Grant): Grant | null {
  const pages = holdsAny(grant, OF_PAGES) ? grant.pages : null;
  const companions = holdsAny(grant, OF_MEMORY) ? grant.companions : null;
  const isEmpty = [grant.scopes, pages, companions].some((list) => list?.length === 0);
  return isEmpty ? null : { scopes: grant.scopes, pages, companions };
}

function toggled<T>(list: T[], item: T, on: boolean): T[] {
  return on ? [...list, item] : list.filter((each) => each !== item);
}

export function GrantFields(props: {
  grant: Grant;
  companions: Companion[];
  onChange: (grant: Grant) => void;
}) {
  const { grant, onChange } = props;
  const text = toolText();
  const setPages = (pages: string[] | null) => onChange({ ...grant, pages });
  const setCompanions = (companions: string[] | null) => onChange({ ...grant, companions });
  return (
    <>
      <fieldset>
        <legend class="field-label">{text.token.may}</legend>
        {[...OF_PAGES, ...OF_MEMORY].map((scope) => (
          <Tick
            key={scope}
            checked={grant.scopes.includes(scope)}
            onChange={(on) => onChange({ ...grant, scopes: toggled(grant.scopes, scope, on) })}
          >
            {text.scopes[scope]}
          </Tick>
        ))}
      </fieldset>
      {holdsAny(grant, OF_PAGES) && (
        <div class="stack tight">
          <AllOrSome label={text.token.pages} chosen={grant.pages} onChange={setPages} />
          {grant.pages && <PageTicks chosen={grant.pages} onChange={setPages} />}
        </div>
      )}
      {holdsAny(grant, OF_MEMORY) && (
        <div class="stack tight">
          <AllOrSome
            label={text.token.companions}
            chosen={grant.companions}
            onChange={setCompanions}
          />
          {grant.companions && (
            <Ticks
              choices={props.companions.map(({ slug, name }) => ({ id: slug, name }))}
              chosen={grant.companions}
              onChange={setCompanions}
            />
          )}
        </div>
      )}
    </>
  );
}

function AllOrSome(props: {
  label: string;
  chosen: string[] | null;
  onChange: (chosen: string[] | null) => void;
}) {
  const text = toolText().token;
  return (
    <Segments
      label={props.label}
      value={props.chosen ? "some" : "all"}
      options={[
        ["all", text.all],
        ["some", text.chosen],
      ]}
      onChange={(value) => props.onChange(value === "all" ? null : [])}
    />
  );
}

interface Choosing {
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

function PageTicks(props: Choosing) {
  const text = toolText();
  const { data, problem, reload } = useLoad(() => answer(api.GET("/api/pages")));
  const [filter, setFilter] = useState("");
  if (!data) return <Pending problem={problem} retry={reload} />;
  const titles = new Map(data.items.map(({ id, title }) => [id, title || text.untitled]));
  const all = [...data.items]
    .sort((a, b) => Number(!!a.parent) - Number(!!b.parent))
    .map(({ id, parent }) => ({
      id,
      name: [parent && titles.get(parent), titles.get(id)].filter(Boolean).join(" / "),
    }));
  const found = all.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  const shown = new Set([...found.slice(0, SHOWN).map(({ id }) => id), ...props.chosen]);
  return (
    <>
      {all.length > SHOWN && <SearchBox label={text.token.filter} onSearch={setFilter} waits />}
      <Ticks {...props} choices={all.filter(({ id }) => shown.has(id))} />
      <p class="hint">{shown.size ? text.token.within : text.token.none}</p>
    </>
  );
}

function Ticks({ choices, chosen, onChange }: Choosing & { choices: Choice[] }) {
  return (
    <div>
      {choices.map(({ id, name }) => (
        <Tick
          key={id}
          checked={chosen.includes(id)}
          onChange={(on) => onChange(toggled(chosen, id, on))}
        >
          <span class="truncate">{name}</span>
        </Tick>
      ))}
    </div>
  );
}
