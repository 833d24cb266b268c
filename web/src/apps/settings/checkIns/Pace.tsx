import { answer, api, ofCompanion } from "../../../api/client";
import type { components } from "../../../api/schema";
import { checkInText } from "../../../i18n/checkIns";
import { Segments } from "../../../ui/Form";
import { ProblemNotice } from "../../../ui/Notice";
import { useLoad } from "../../../ui/useLoad";
import { useChoice } from "../useChoice";

type PaceView = components["schemas"]["PaceView"];
const FREQUENCIES = ["off", "rare", "normal", "often"] as const;

/** How often one companion checks in. */
export function Pace({ label, pace }: { label: string; pace: PaceView }) {
  const text = checkInText();
  const choice = useChoice(pace.frequency, (frequency) => {
    const request = { ...ofCompanion(pace.companion), body: { frequency } };
    return answer(api.PUT("/api/companions/{slug}/check-ins", request));
  });
  return (
    <div class="stack tight">
      <Segments
        label={label}
        value={choice.value}
        options={FREQUENCIES.map((each) => [each, text.frequencies[each]])}
        onChange={choice.choose}
      />
      {pace.stopped && choice.value !== "off" && <p class="hint">{text.stopped}</p>}
      <ProblemNotice problem={choice.problem} />
    </div>
  );
}

export function OwnPace({ slug }: { slug: string }) {
  const { data, problem } = useLoad(() =>
    answer(api.GET("/api/companions/{slug}/check-ins", ofCompanion(slug))),
  );
  if (!data) return <ProblemNotice problem={problem} />;
  return <Pace label={checkInText().writesFirst} pace={data} />;
}
