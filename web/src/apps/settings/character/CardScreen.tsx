import { FileUp, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Companion } from "../../../api/types";
import { t } from "../../../i18n";
import { characterText } from "../../../i18n/character";
import { Screen } from "../../../shell/Screen";
import { More } from "../../../ui/Form";
import { Row, RowIcon } from "../../../ui/Row";
import { Pending } from "../../../ui/State";
import { Group } from "../Group";
import { PageRow } from "../PageRow";
import { type Field, FieldSheet, GreetingSheet } from "./CardSheets";
import { type Card, readCard } from "./calls";
import { Downloads } from "./Downloads";
import { useLatest } from "./useLatest";
import "./character.css";

const FORMATS = { png: "PNG", json: "JSON", charx: "CHARX" };
const CHARACTER: Field[] = ["personality", "scenario", "examples", "nickname"];
const INSTRUCTIONS: Field[] = ["system_prompt", "depth_prompt", "post_history_instructions"];

export function CardScreen({ companion }: { companion: Companion }) {
  const text = characterText();
  const { slug } = companion;
  const { data: card, problem, reload } = useLatest(() => readCard(slug), [companion]);
  /** A number is a greeting's, from 0. */
  const [open, setOpen] = useState<Field | number>();
  function close(): void {
    setOpen(undefined);
    reload();
  }
  const row = (key: Field | number, title: string, words: string) => (
    <Row
      key={key}
      picture={null}
      title={title}
      detail={words.trim().slice(0, 200) || text.notSet}
      onClick={() => setOpen(key)}
    />
  );
  const rows = (shown: Card, fields: Field[]) => (
    <div class="rows">{fields.map((name) => row(name, text.fields[name].title, shown[name]))}</div>
  );
  return (
    <Screen title={t().companions.card} parent={`/settings/companion/${slug}`}>
      {!card && <Pending problem={problem} retry={reload} />}
      {card && (
        <>
          <Creator card={card} />
          <Group title={text.character} note={text.characterHint}>
            {rows(card, CHARACTER)}
          </Group>
          <Group title={text.greetings}>
            <div class="rows">
              {card.greetings.map((words, at) =>
                row(at, text.greeting(at + 1), companion.greetings[at] ?? words),
              )}
              <Row
                picture={<RowIcon icon={Plus} />}
                title={text.addGreeting}
                onClick={() => setOpen(card.greetings.length)}
              />
            </div>
          </Group>
          <Group title={text.advanced} note={text.advancedHint}>
            {rows(card, INSTRUCTIONS)}
          </Group>
          <Group title={text.exportCard} note={text.exportHint}>
            <Downloads path={`/api/companions/${slug}/card/file?format`} forms={FORMATS} />
          </Group>
          <div class="rows">
            <PageRow
              page={`import/${slug}`}
              icon={FileUp}
              title={text.importCard}
              detail={text.importCardDetail}
            />
          </div>
          {typeof open === "string" && (
            <FieldSheet slug={slug} card={card} name={open} onClose={close} />
          )}
          {typeof open === "number" && (
            <GreetingSheet slug={slug} card={card} at={open} onClose={close} />
          )}
        </>
      )}
    </Screen>
  );
}

function Creator({ card }: { card: Card }) {
  const text = characterText();
  const credit = [card.creator && text.by(card.creator), card.version && text.version(card.version)]
    .filter(Boolean)
    .join(" · ");
  return (
    <>
      {(card.creator_notes || credit) && (
        <Group title={text.notes} note={card.creator_notes && text.notesHint}>
          <div class="card stack tight">
            {card.creator_notes && (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it
              <p class="creator-words" dir="auto" tabIndex={0}>
                {card.creator_notes}
              </p>
            )}
            {credit && <p class="hint truncate">{credit}</p>}
            {card.tags.length > 0 && (
              <p class="card-tags">
                {card.tags.slice(0, 20).map((tag) => (
                  <span key={tag} class="truncate">
                    {tag}
                  </span>
                ))}
              </p>
            )}
          </div>
        </Group>
      )}
      {card.unsupported.length > 0 && (
        <More label={text.unsupported}>
          {card.unsupported.map(({ code, detail }) => (
            <p key={code} class="hint unused">
              {detail}
            </p>
          ))}
        </More>
      )}
    </>
  );
}
