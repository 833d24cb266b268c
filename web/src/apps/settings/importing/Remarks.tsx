import { explain, language } from "../../../i18n";
import { formatNumber } from "../../../i18n/format";
import { GISTS, importText } from "../../../i18n/importing";
import { More } from "../../../ui/Form";
import { Notice } from "../../../ui/Notice";
import { Group } from "../Group";
import type { Imported } from "./uploads";

interface Remark {
  code: string;
  detail: string;
}

/** What is lost or left out, and what a card's creator has to say. */
export function Remarks({ of }: { of: Imported }) {
  const text = importText();
  const labels: Record<string, string | undefined> = text.leftOut;
  const leftOut = Object.entries({ media_only: of.counts.media_only ?? 0, ...of.left_out }).filter(
    ([, count]) => count > 0,
  );
  const notes = of.notes.filter(({ code }) => !(code in of.left_out));
  return (
    <>
      {of.creator_notes && (
        <Group title={text.creatorNotes} note={text.creatorNotesHint}>
          <p class="card import-notes">{of.creator_notes}</p>
        </Group>
      )}
      {[...of.warnings, ...notes].map((remark) => (
        <Notice key={remark.code}>{inWords(remark)}</Notice>
      ))}
      {leftOut.length > 0 && (
        <More label={text.leftOutSo(leftOut.reduce((sum, [, count]) => sum + count, 0))}>
          <dl class="card import-left-out">
            {leftOut.map(([code, count]) => (
              <div key={code}>
                <dt>{labels[code] ?? code}</dt>
                <dd>{formatNumber(count)}</dd>
              </div>
            ))}
          </dl>
        </More>
      )}
    </>
  );
}

export function Refusal({ problem }: { problem?: Remark | null }) {
  return problem ? <Notice tone="bad">{inWords(problem)}</Notice> : null;
}

function inWords(remark: Remark): string {
  const { instead } = importText();
  const { code, detail } = remark;
  if (instead[code]) return instead[code];
  const isTranslated = /^[^:“"]*\p{Script=Han}/u.test(detail);
  const gist = language.value === "zh" && !isTranslated && GISTS[code];
  return gist ? gist + detail : explain(remark);
}
