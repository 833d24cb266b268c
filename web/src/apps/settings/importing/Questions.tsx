import { useSignal, useSignalEffect } from "@preact/signals";
import { useId, useState } from "preact/hooks";
import { formatDate, formatDay } from "../../../i18n/format";
import { importText } from "../../../i18n/importing";
import { Button } from "../../../ui/Button";
import { TextField } from "../../../ui/Form";
import type { Importing } from "./importing";
import type { Answers, Preview, Question } from "./uploads";
import "../../../ui/tick.css";

const SHOWN_AT_FIRST = 6;
const SHOWN_AT_ONCE = 100;
const TYPING_MS = 400;

type Choice = Question["choices"][number];

interface Props {
  importing: Importing;
  preview: Preview;
  question: Question;
}

export function Asked(props: Props) {
  return props.question.choices.length > 0 ? <Choices {...props} /> : <TypedName {...props} />;
}

function Choices(props: Props) {
  const { importing, question } = props;
  const { name, choices } = question;
  const text = importText();
  const group = useId();
  const given = importing.answers.value[name];
  // What was tapped shows at once, though its preview may take a while.
  const tapped = importing.busy.value && given != null && [given].flat().map(String);
  const chosen = new Set(tapped || question.chosen);
  const isList = name === "conversations";
  const takesMany = isList || (name === "me" && choices.length > 2);
  const [shown, show] = useState(name === "companion" ? choices.length : SHOWN_AT_FIRST);
  const answer = (values: string[]) => void importing.answer(asAnswer(name, values));

  function pick(value: string): void {
    if (!takesMany) chosen.clear();
    if (!chosen.delete(value)) chosen.add(value);
    answer([...chosen]);
  }
  const isAll = chosen.size === choices.length;
  return (
    <section class="settings-group stack tight">
      <header class="import-question">
        <h2 id={group}>{text.questions[name]}</h2>
        {isList && (
          <Button small onClick={() => answer(isAll ? [] : choices.map(({ value }) => value))}>
            {isAll ? text.none : text.all}
          </Button>
        )}
      </header>
      {name === "date_order" && <p class="hint">{text.written(choices[0]?.sample ?? "")}</p>}
      <fieldset class="rows compact" aria-labelledby={group}>
        {choices.slice(0, shown).map((choice) => {
          const [title, detail] = wordsFor(name, choice);
          return (
            <label key={choice.value} class="row tick-box import-choice">
              <input
                type={takesMany ? "checkbox" : "radio"}
                name={group}
                checked={chosen.has(choice.value)}
                onChange={() => pick(choice.value)}
              />
              <span class="row-text">
                <span class={name === "greeting" ? "import-greeting" : "truncate"}>{title}</span>
                {detail && <span class="hint truncate">{detail}</span>}
              </span>
            </label>
          );
        })}
      </fieldset>
      {choices.length > shown && (
        <button type="button" class="quiet-link" onClick={() => show(shown + SHOWN_AT_ONCE)}>
          {text.more(choices.length - shown)}
        </button>
      )}
    </section>
  );
}

function TypedName({ importing, question }: Props) {
  const name = useSignal(question.chosen[0] ?? "");
  useSignalEffect(() => {
    const typed = name.value.trim() || null;
    if (typed === (importing.answers.peek().name ?? null)) return;
    const timer = setTimeout(() => importing.answer({ name: typed }), TYPING_MS);
    return () => clearTimeout(timer);
  });
  const text = importText();
  return <TextField label={text.questions.name} hint={text.nameless} value={name} maxLength={64} />;
}

function asAnswer(name: Question["name"], values: string[]): Partial<Answers> {
  if (name === "me") return { me: values };
  if (name === "conversations") return { conversations: values.map(Number) };
  return { [name]: name === "greeting" ? Number(values[0]) : values[0] };
}

function wordsFor(name: Question["name"], choice: Choice): [title: string, detail?: string] {
  const text = importText();
  const { label, sample, count, at } = choice;
  if (name === "greeting") return [sample || label];
  if (name === "date_order") return [formatDate(label)];
  if (name === "companion") return choice.is_new ? [label, text.newCompanion] : [label];
  const about = at ? formatDay(new Date(at)) : sample;
  return [label || sample, [count && text.messages(count), about].filter(Boolean).join(" · ")];
}
