import type { Companion } from "../../api/types";
import { t } from "../../i18n";
import { formatNumber } from "../../i18n/format";
import { settingsText } from "../../i18n/settingsApp";
import { Screen } from "../../shell/Screen";
import { Pending } from "../../ui/State";
import { Download, type Source, startDownload } from "./model/Download";
import { IndexProgress, useIndex } from "./useIndex";

export function IndexScreen({ companion }: { companion: Companion }) {
  const text = settingsText();
  const { data, problem, reload } = useIndex(companion.slug);
  const download = (which: "encoder" | "reranker") => async (body: Source) => {
    await startDownload(which, body);
    reload();
  };
  const encoder = data?.encoder;
  const ready = encoder?.state === "ready";
  return (
    <Screen title={text.index} parent={`/settings/companion/${companion.slug}`}>
      {data ? (
        <>
          <div class="figure">
            <strong>{formatNumber(data.messages)}</strong>
            <p class="hint">{text.recallable(companion.name, data.messages)}</p>
          </div>
          <section class="card stack tight">
            <h2>{text.byWords}</h2>
            <p class="hint">{text.byWordsText}</p>
          </section>
          <section class="card stack">
            <div class="stack tight">
              <h2>{text.byMeaning}</h2>
              <p class="hint">{encoder ? text.byMeaningText : text.noEncoder}</p>
            </div>
            {encoder && !ready && (
              <Download model={encoder} mirror={data.mirror} onStart={download("encoder")} />
            )}
            {ready && data.embedded < data.messages && <IndexProgress {...data} />}
            {ready && data.embedded >= data.messages && <p class="good-news">{text.caughtUp}</p>}
          </section>
          {data.reranker && (
            <section class="card stack">
              <div class="stack tight">
                <h2>{text.secondLook}</h2>
                <p class="hint">{text.secondLookText}</p>
              </div>
              {data.reranker.state === "ready" ? (
                <p class="good-news">{t().model.ready}</p>
              ) : (
                <Download
                  model={data.reranker}
                  mirror={data.mirror}
                  onStart={download("reranker")}
                />
              )}
            </section>
          )}
        </>
      ) : (
        <Pending problem={problem} retry={reload} />
      )}
    </Screen>
  );
}
