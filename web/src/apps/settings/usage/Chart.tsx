import { usageText } from "../../../i18n/usage";
import { type Day, formatDate, formatShort, isUnknown } from "./days";

const WIDTH = 300;
const BARS_HEIGHT = 110;
const RATE_HEIGHT = 44;
const DOT = 2.5;

interface Props {
  days: Day[];
  chosen?: string;
  onChoose: (date?: string) => void;
}

/** The next round number, for the top of the scale. */
function roundUp(count: number): number {
  const unit = 10 ** Math.floor(Math.log10(count)) / 2;
  return Math.ceil(count / unit) * unit;
}

/** Tokens as bars, and the hit rate as a line below them. Pointing at a day chooses it. */
export function Chart({ days, chosen, onChoose }: Props) {
  const text = usageText();
  const step = WIDTH / days.length;
  const most = Math.max(...days.map((day) => day.input_tokens + day.output_tokens));
  const top = roundUp(Math.max(most, 10));
  const place = days.findIndex((day) => day.date === chosen);
  const band = (height: number) =>
    place >= 0 && <rect class="usage-band" x={place * step} width={step} height={height} rx={3} />;

  function point(event: PointerEvent): void {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    onChoose(days[Math.floor(((event.clientX - left) / width) * days.length)]?.date);
  }
  return (
    <div
      class="usage-chart"
      role="img"
      aria-label={text.chart}
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={(event) => event.pointerType === "mouse" && onChoose()}
    >
      <p class="usage-scale">
        <span>{text.tokens}</span>
        {most > 0 && <span>{formatShort(top)}</span>}
      </p>
      <svg viewBox={`0 0 ${WIDTH} ${BARS_HEIGHT}`} aria-hidden="true">
        {band(BARS_HEIGHT)}
        <path
          class="usage-grid"
          d={`M0 0H${WIDTH}M0 ${BARS_HEIGHT / 2}H${WIDTH}M0 ${BARS_HEIGHT}H${WIDTH}`}
        />
        {days.map((day, index) => (
          <Bar
            key={day.date}
            day={day}
            middle={(index + 0.5) * step}
            width={Math.min(step * 0.64, 20)}
            top={top}
          />
        ))}
      </svg>
      <p class="usage-scale">
        <span>{text.rate}</span>
        <span>100%</span>
      </p>
      <svg viewBox={`0 0 ${WIDTH} ${RATE_HEIGHT}`} aria-hidden="true">
        {band(RATE_HEIGHT)}
        <path class="usage-grid" d={`M0 0H${WIDTH}M0 ${RATE_HEIGHT}H${WIDTH}`} />
        <RateLine days={days} step={step} />
      </svg>
      <p class="usage-scale">
        <span>{days[0] && formatDate(days[0].date)}</span>
        <span>{text.today}</span>
      </p>
    </div>
  );
}

function Bar({
  day,
  middle,
  width,
  top,
}: {
  day: Day;
  middle: number;
  width: number;
  top: number;
}) {
  const part = (kind: string, height: number) => (
    <rect
      class={`usage-${kind}`}
      x={middle - width / 2}
      y={BARS_HEIGHT - height}
      width={width}
      height={height}
      rx={2}
    />
  );
  if (isUnknown(day)) return part("unknown", BARS_HEIGHT / 5);
  // Each part reaches the ground, behind the shorter ones. A little is never drawn as nothing.
  const heightOf = (tokens: number) => tokens && Math.max(1.5, (tokens / top) * BARS_HEIGHT);
  return (
    <>
      {part("output", heightOf(day.input_tokens + day.output_tokens))}
      {part("input", heightOf(day.input_tokens))}
      {part("cached", heightOf(day.cached_tokens))}
    </>
  );
}

/** A day without a rate is a gap in the line. */
function RateLine({ days, step }: { days: Day[]; step: number }) {
  const points = days.map(({ date, cache_hit_rate: rate }, index) =>
    rate === null ? null : { date, x: (index + 0.5) * step, y: (1 - rate) * RATE_HEIGHT },
  );
  const line = points.map((at, index) =>
    at ? `${points[index - 1] ? "L" : "M"}${at.x} ${at.y}` : "",
  );
  return (
    <g class="usage-rate">
      <path d={line.join("")} />
      {points.map((at) => at && <circle key={at.date} cx={at.x} cy={at.y} r={DOT} />)}
    </g>
  );
}
