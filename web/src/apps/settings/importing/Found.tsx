import { Archive, BookOpen, type LucideIcon, MessagesSquare, UserRound } from "lucide-preact";
import { formatDay, formatNumber } from "../../../i18n/format";
import { formatName, importText } from "../../../i18n/importing";
import { thingText } from "../../../i18n/things";
import { Button } from "../../../ui/Button";
import { classes } from "../../../ui/classes";
import { RowIcon } from "../../../ui/Row";
import type { Importing } from "./importing";
import { Asked } from "./Questions";
import { Refusal, Remarks } from "./Remarks";
import type { Preview, Upload } from "./uploads";
import { StageProgress } from "./Working";

export const ICONS: Record<Preview["kind"], LucideIcon> = {
  chat: MessagesSquare,
  card: UserRound,
  lorebook: BookOpen,
  notes: BookOpen,
  export: Archive,
};

/** What the file holds, and the questions that it leaves. */
export function Found(props: { importing: Importing; upload: Upload; preview: Preview }) {
  const { importing, upload, preview } = props;
  const text = importText();
  const { kind, added, skipped, questions } = preview;
  const isOpen = questions.some(({ required }) => required);
  const hasNothing = kind === "chat" && added === 0;
  const label = kind === "chat" && added > 0 ? text.importSo(added) : text.import;
  // Who the other speaker is, and so where the chat goes, depends on the other answers.
  const shown = questions.filter(
    ({ name, required }) => required || !isOpen || name !== "companion",
  );
  return (
    <>
      <Summary upload={upload} preview={preview} />
      {shown.map((question) => (
        <Asked key={question.name} importing={importing} preview={preview} question={question} />
      ))}
      <Remarks of={preview} />
      <Refusal problem={importing.problem.value ?? upload.problem} />
      <div class="import-actions stack tight">
        {upload.state === "reading" ? (
          <StageProgress upload={upload} />
        ) : (
          <p class="hint centred" role="status">
            {isOpen ? text.answerFirst : skipped > 0 && text.known(added, skipped)}
          </p>
        )}
        <div class="buttons">
          <Button onClick={() => importing.forget()}>{thingText().cancel}</Button>
          <Button
            primary
            disabled={isOpen || hasNothing || importing.busy.value}
            onClick={() => importing.run()}
          >
            {isOpen ? text.import : label}
          </Button>
        </div>
      </div>
    </>
  );
}

function Summary({ upload, preview }: { upload: Upload; preview: Preview }) {
  const text = importText();
  const { kind, format, name, picture, first_at, last_at, first_lines } = preview;
  const labels: Record<string, string | undefined> = text.counts;
  const counts = Object.entries(preview.counts).filter(
    ([what, count]) => labels[what] && count > (what === "conversations" ? 1 : 0),
  );
  const days = [first_at, last_at].flatMap((at) => (at ? [formatDay(new Date(at))] : []));
  const title =
    kind === "chat" ? formatName(format) : (kind === "card" && name) || text.kinds[kind];
  return (
    <section class="card stack import-found">
      <header>
        {picture ? <img src={picture} alt="" /> : <RowIcon icon={ICONS[kind]} />}
        <div class="row-text">
          <h2 class="truncate">{title}</h2>
          <span class="hint">{[...new Set(days)].join(" – ") || upload.name}</span>
        </div>
      </header>
      {counts.length > 0 && (
        <dl class="import-counts">
          {counts.map(([what, count]) => (
            <div key={what}>
              <dt class="hint">{labels[what]}</dt>
              <dd>{formatNumber(count)}</dd>
            </div>
          ))}
        </dl>
      )}
      {first_lines.length > 0 && (
        <ol class="import-lines" aria-label={text.firstLines}>
          {first_lines.map((line, place) => (
            <li key={place} class={classes("", { mine: line.role === "user" })}>
              {line.role === null && <span class="hint truncate">{line.speaker}</span>}
              <p>
                <span>{line.text}</span>
              </p>
            </li>
          ))}
        </ol>
      )}
      {kind === "lorebook" && <p class="hint">{text.loreFor(name)}</p>}
    </section>
  );
}
