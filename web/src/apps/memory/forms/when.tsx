import { useSignal } from "@preact/signals";
import { memoryText } from "../../../i18n/memory";
import { DateField } from "../../../ui/DateField";
import { Select, TextField } from "../../../ui/Form";
import { dayOf, momentOf, timeOf } from "../dates";
import type { Certainty, Experience } from "../types";

/** The fields for an experience's time, which ask for no more than the user says they know. */
export function useWhen(experience?: Experience) {
  const text = memoryText().form;
  const at = experience?.at ?? new Date().toISOString();
  const certainty = useSignal<Certainty>(experience?.certainty ?? "day");
  const day = useSignal(dayOf(at));
  const time = useSignal(timeOf(at));
  const year = useSignal(dayOf(at).slice(0, 4));
  const month = useSignal(dayOf(at).slice(5, 7));
  const is = (...some: Certainty[]) => some.includes(certainty.value);

  function moment(): string | null {
    if (is("unknown")) return null;
    // Noon, so that the day survives a change of time zone.
    if (is("month", "year")) {
      return momentOf(`${Number(year.value)}-${is("month") ? month.value : "01"}-01`, "12:00");
    }
    return momentOf(day.value, is("exact") ? time.value : "12:00");
  }
  const fields = (
    <>
      <Select
        label={text.certainty}
        value={certainty.value}
        options={Object.entries(text.certainties)}
        onChange={(next) => {
          certainty.value = next as Certainty;
        }}
      />
      <div class="field-pair">
        {is("exact", "day", "week") && <DateField label={text.day} value={day} required />}
        {is("exact") && <DateField label={text.time} value={time} time required />}
        {is("month", "year") && (
          <TextField label={text.year} type="number" min={1901} max={2999} value={year} required />
        )}
        {is("month") && (
          <Select
            label={text.month}
            value={month.value}
            options={Array.from({ length: 12 }, (_, index) => [
              String(index + 1).padStart(2, "0"),
              text.monthName(index),
            ])}
            onChange={(next) => {
              month.value = next;
            }}
          />
        )}
      </div>
    </>
  );
  return { values: () => ({ certainty: certainty.value, valid_at: moment() }), fields };
}
