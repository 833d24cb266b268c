import type { ComponentChildren } from "preact";
import { explain, t } from "../../i18n";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { Pending } from "../../ui/State";
import type { Live } from "./useLive";

/** Says that what is on show may be out of date. */
export function LoadProblem({ live }: { live: Live<unknown> }) {
  if (!live.problem) return null;
  const retry = (
    <Button small onClick={live.reload}>
      {t().common.tryAgain}
    </Button>
  );
  return (
    <Notice tone="bad" actions={retry}>
      {explain(live.problem)}
    </Notice>
  );
}

/** Its children see only what really loaded, so a failure cannot pass for an empty memory. */
export function Loaded<T>(props: { live: Live<T>; children: (data: T) => ComponentChildren }) {
  const { live, children } = props;
  if (live.data === undefined) return <Pending problem={live.problem} retry={live.reload} />;
  return (
    <>
      <LoadProblem live={live} />
      {children(live.data)}
    </>
  );
}
