import { answer, api, ofCompanion } from "../../api/client";
import { t } from "../../i18n";
import { formatNumber } from "../../i18n/format";
import { Progress } from "../../ui/Progress";
import { useLoad } from "../../ui/useLoad";
import { isBusy } from "./model/Download";

/** The encoder's state and a companion's vectors, followed until there is nothing to wait for. */
export function useIndex(slug: string) {
  return useLoad(
    async () => {
      const [{ encoder, reranker, mirror }, counts] = await Promise.all([
        answer(api.GET("/api/local-models")),
        answer(api.GET("/api/companions/{slug}/index", ofCompanion(slug))),
      ]);
      return { encoder, reranker, mirror, ...counts };
    },
    ({ encoder, reranker, messages, embedded }) =>
      !!encoder &&
      (isBusy(encoder) ||
        (!!reranker && isBusy(reranker)) ||
        (encoder.state === "ready" && embedded < messages)),
  );
}

export function IndexProgress({ messages, embedded }: { messages: number; embedded: number }) {
  return (
    <Progress
      label={t().chat.catchingUp}
      figure={`${formatNumber(embedded)} / ${formatNumber(messages)}`}
      done={embedded}
      total={messages}
    />
  );
}
