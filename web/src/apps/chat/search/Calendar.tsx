import type { Signal } from "@preact/signals";
import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight, Search } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { changesOf } from "../../../api/changes";
import { answer, api } from "../../../api/client";
import { asProblem, type Problem } from "../../../api/problem";
import type { components } from "../../../api/schema";
import { searchText } from "../../../i18n/search";
import { Pending, State } from "../../../ui/State";
import { today } from "../../memory/dates";
import { addMonths, formatMonth, layOut } from "./days";

type Month = components["schemas"]["Calendar"] & { month: string };

interface Props {
  slug: string;
  /** With none, that of the latest message. */
  month: Signal<string | undefined>;
  onJump: (id: string) => void;
}

async function fetchMonth(slug: string, wanted?: string): Promise<Month> {
  const month = wanted ?? today().slice(0, 7);
  const params = { path: { slug }, query: { month } };
  const found = await answer(api.GET("/api/companions/{slug}/calendar", { params }));
  const latest = found.last?.slice(0, 7) ?? month;
  return wanted || latest === month ? { ...found, month } : fetchMonth(slug, latest);
}

export function Calendar({ slug, month, onJump }: Props) {
  const text = searchText();
  const [{ loaded, problem }, setState] = useState<{ loaded?: Month; problem?: Problem }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let current = true;
    fetchMonth(slug, month.value).then(
      (loaded) => current && setState({ loaded }),
      (error) => current && setState({ problem: asProblem(error) }),
    );
    return () => {
      current = false;
    };
  }, [month.value, changesOf(slug).value, tries]);

  if (!loaded) return <Pending problem={problem} retry={() => setTries(tries + 1)} />;
  if (!loaded.first || !loaded.last) {
    return <State picture={<Search size={32} />} title={text.noChat} text={text.noChatText} />;
  }
  const shown = month.value ?? loaded.month;
  const [first, last] = [loaded.first.slice(0, 7), loaded.last.slice(0, 7)];
  function step(count: number, label: string, Icon: typeof ChevronLeft) {
    const atEnd = count < 0 ? shown <= first : shown >= last;
    function move(): void {
      // The middle one of three is the one within the bounds.
      if (!atEnd) month.value = [first, addMonths(shown, count), last].sort()[1];
    }
    return (
      <button
        type="button"
        class="icon-button"
        aria-label={label}
        aria-disabled={atEnd}
        onClick={move}
      >
        <Icon size={20} />
      </button>
    );
  }
  return (
    <section class="calendar" aria-label={text.calendar}>
      <div class="card">
        <header>
          {step(-12, text.yearBefore, ChevronsLeft)}
          {step(-1, text.monthBefore, ChevronLeft)}
          <h2 aria-live="polite">{formatMonth(shown)}</h2>
          {step(1, text.monthAfter, ChevronRight)}
          {step(12, text.yearAfter, ChevronsRight)}
        </header>
        <Days month={shown} said={loaded.days} onJump={onJump} />
      </div>
      <p class="hint">{text.calendarHint}</p>
    </section>
  );
}

function Days(props: { month: string; said: Month["days"]; onJump: Props["onJump"] }) {
  const { blanks, weekdays, days } = layOut(props.month);
  const now = today();
  return (
    <div class="calendar-days">
      {weekdays.map((weekday, index) => (
        <span key={index} class="hint" aria-hidden="true">
          {weekday}
        </span>
      ))}
      {Array.from({ length: blanks }, (_, index) => (
        <span key={`blank/${index}`} />
      ))}
      {days.map(({ date, name }, index) => {
        const message = props.said.find((day) => day.date === date)?.message;
        return (
          <button
            key={date}
            type="button"
            aria-label={name}
            aria-current={date === now ? "date" : undefined}
            disabled={!message}
            onClick={() => message && props.onJump(message)}
          >
            <span>{index + 1}</span>
          </button>
        );
      })}
    </div>
  );
}
