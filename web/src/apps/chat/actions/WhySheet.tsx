import { ChevronRight } from "lucide-preact";
import { answer, api } from "../../../api/client";
import type { Why } from "../../../api/types";
import { t } from "../../../i18n";
import { checkInText } from "../../../i18n/checkIns";
import { formatNumber } from "../../../i18n/format";
import { notesText } from "../../../i18n/notes";
import { go, route } from "../../../shell/route";
import { Notice } from "../../../ui/Notice";
import { Row } from "../../../ui/Row";
import { Sheet } from "../../../ui/Sheet";
import { Pending } from "../../../ui/State";
import { useFresh } from "../../../ui/useFresh";
import { messagePath } from "../../memory/paths";
import { ThingLine } from "../../memory/ThingLine";
import { MessageWords } from "../../memory/ThingWords";
import { pagePath } from "../../notes/notes";
import { PageWords } from "../../notes/PageWords";
import type { Chat } from "../chat";
import { Group } from "./Group";

/** What a reply's prompt held. */
export function WhySheet(props: { chat: Chat; replyId: number; onClose: () => void }) {
  const text = t().actions;
  const { chat, onClose } = props;
  const { slug } = chat;
  const { data, problem, reload } = useFresh(slug, () => {
    const params = { path: { slug, id: props.replyId } };
    return answer(api.GET("/api/companions/{slug}/replies/{id}/why", { params }));
  });
  function jump(id: string): void {
    onClose();
    if (route.value === messagePath(slug, id)) chat.open(id);
    else go(messagePath(slug, id));
  }
  return (
    <Sheet title={text.why} onClose={onClose}>
      {data && <Reasons slug={slug} why={data} onJump={jump} />}
      {problem?.status === 404 && <Notice>{text.noRecord}</Notice>}
      {!data && problem?.status !== 404 && <Pending problem={problem} retry={reload} />}
    </Sheet>
  );
}

function Reasons({ slug, why, onJump }: { slug: string; why: Why; onJump: (id: string) => void }) {
  const text = t().actions;
  const lines = (things: Why["core"]) =>
    things.map((thing) => <ThingLine key={thing.id} slug={slug} thing={thing} />);
  const remarks = (messages: Why["recalled"]) =>
    messages.map((message) => (
      <button key={message.id} type="button" class="row" onClick={() => onJump(message.id)}>
        <MessageWords message={message} />
        <ChevronRight size={18} />
      </button>
    ));
  const { occasion } = why;
  const more =
    why.gone > 0 || [why.core, why.things, why.recalled, why.pages, why.lore].flat().length > 0;
  return (
    <div class="stack">
      {occasion && <Notice>{checkInText().why(occasion)}</Notice>}
      <Group title={checkInText().occasion}>
        {[
          ...lines(occasion?.thing ? [occasion.thing] : []),
          ...remarks(occasion?.message ? [occasion.message] : []),
        ]}
      </Group>
      <p class="hint aside">{text.inView(why.recent, more)}</p>
      {why.gone > 0 && <Notice>{text.gone(why.gone)}</Notice>}
      <Group title={text.recalledThings}>{lines(why.things)}</Group>
      <Group title={text.recalledMessages}>{remarks(why.recalled)}</Group>
      <Group title={notesText().elsewhere.recalled}>
        {why.pages.map((page) => (
          <button key={page.id} type="button" class="row" onClick={() => go(pagePath(page.id))}>
            <PageWords page={page} />
            <ChevronRight size={18} />
          </button>
        ))}
      </Group>
      <Group title={text.lore}>
        {why.lore.map((entry) => (
          <Row
            key={entry.id}
            picture={null}
            title={entry.label || entry.keys.join(", ") || t().companions.lore}
            detail={entry.excerpt}
            onClick={() => go(`/settings/lore/${slug}/${entry.id}`)}
          />
        ))}
      </Group>
      <Group title={text.core}>{lines(why.core)}</Group>
      <Group title={text.wrote}>{lines(why.remembered)}</Group>
      <Tokens why={why} />
    </div>
  );
}

function Tokens({ why }: { why: Why }) {
  const text = t().actions;
  const counted = why.input_tokens !== null;
  const figures = [
    counted ? [text.tokensIn, why.input_tokens] : [text.tokensEstimated, why.estimated_tokens],
    [text.tokensCached, why.cached_tokens],
    [text.tokensOut, why.output_tokens],
  ].filter((figure): figure is [string, number] => figure[1] !== null);
  if (figures.length === 0) return null;
  return (
    <section class="stack tight" aria-label={text.tokens}>
      <h3 class="field-label aside">{text.tokens}</h3>
      <dl class="card tokens">
        {figures.map(([label, count]) => (
          <div key={label}>
            <dt class="hint">{label}</dt>
            <dd>{formatNumber(count)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
