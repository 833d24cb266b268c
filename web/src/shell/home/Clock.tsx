import { language } from "../../i18n";
import { currentDay, formatClock, formatToday } from "../../i18n/format";
import { lunarDate } from "./lunar";

export function Clock() {
  const { time, period } = formatClock();
  const lunar = language.value === "zh" && lunarDate(currentDay.value);
  return (
    <>
      <p class="home-date">
        <span>{formatToday()}</span>
        {lunar && <span>{lunar}</span>}
      </p>
      <p class="home-clock">
        {time}
        {period && <small>{period}</small>}
      </p>
    </>
  );
}
