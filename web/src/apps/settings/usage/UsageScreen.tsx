import { ChartColumn } from "lucide-preact";
import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { usageText } from "../../../i18n/usage";
import { Screen } from "../../../shell/Screen";
import { More, Segments } from "../../../ui/Form";
import { Pending, State } from "../../../ui/State";
import { useLoad } from "../../../ui/useLoad";
import { Chart } from "./Chart";
import { type Day, FIGURES, figuresOf, formatDate, formatShort, isUnknown, totalOf } from "./days";
import "./usage.css";

const SPANS = ["7", "30"];

async function load(): Promise<Day[]> {
  const { items } = await answer(api.GET("/api/usage", { params: { query: { days: 30 } } }));
  return items;
}

export function UsageScreen() {
  const text = usageText();
  const { data, problem, reload } = useLoad(load);
  const used = data?.some((day) => day.calls > 0);
  return (
    <Screen title={text.title} parent="/settings">
      {!data && <Pending problem={problem} retry={reload} />}
      {data && !used && <State picture={<ChartColumn size={32} />} {...text.none} />}
      {data && used && <Report month={data} />}
    </Screen>
  );
}

function Report({ month }: { month: Day[] }) {
  const text = usageText();
  const [span, setSpan] = useState("30");
  const [date, setDate] = useState<string>();
  const days = month.slice(-Number(span));
  const total = totalOf(days);
  const day = days.find((one) => one.date === date);
  const figures = figuresOf(day ?? total, formatShort);
  function chooseSpan(chosen: string): void {
    setSpan(chosen);
    setDate(undefined);
  }
  return (
    <>
      <Segments
        label={text.span}
        value={span}
        options={SPANS.map((one) => [one, text.last(one)])}
        onChange={chooseSpan}
      />
      <section class="card stack">
        <h2 class="usage-heading">
          {day ? formatDate(day.date) : text.inAll}
          <span class="hint">{text.calls((day ?? total).calls)}</span>
        </h2>
        <dl class="usage-figures">
          {FIGURES.map((kind) => (
            <div key={kind}>
              <dt class={`usage-${kind}`}>{text[kind]}</dt>
              <dd>{figures[kind]}</dd>
            </div>
          ))}
        </dl>
        <Chart days={days} chosen={date} onChoose={setDate} />
      </section>
      <div class="stack tight usage-notes">
        <p class="hint">{text.about}</p>
        {total.unreported_calls > 0 && (
          <p class="hint">
            {text.unreported(total.unreported_calls)}
            {days.some(isUnknown) && text.dashed}
          </p>
        )}
      </div>
      <More label={text.table}>
        <Table days={days.filter((one) => one.calls > 0).reverse()} />
      </More>
    </>
  );
}

function Table({ days }: { days: Day[] }) {
  const text = usageText();
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll sideways
    <section class="card usage-table" aria-label={text.table} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {(["day", ...FIGURES] as const).map((column) => (
              <th key={column} scope="col">
                {column === "rate" ? text.shortRate : text[column]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {days.map((day) => (
            <tr key={day.date}>
              <th scope="row">{formatDate(day.date)}</th>
              {FIGURES.map((kind) => (
                <td key={kind}>{figuresOf(day)[kind]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
