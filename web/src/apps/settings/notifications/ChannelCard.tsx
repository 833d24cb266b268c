import { BellRing, Dog, type LucideIcon, MessageCircle, Radio } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import type { components } from "../../../api/schema";
import { formatMoment } from "../../../i18n/format";
import { notificationText } from "../../../i18n/notifications";
import { unsubscribe } from "../../../shell/pwa/subscription";
import { Button } from "../../../ui/Button";
import { Notice, ProblemNotice } from "../../../ui/Notice";
import { RowIcon } from "../../../ui/Row";
import { Switch } from "../../../ui/Switch";
import { useAction } from "../../../ui/useAction";
import { Confirm } from "../Confirm";
import { useChoice } from "../useChoice";

export type Channel = components["schemas"]["ChannelView"];

export const ICONS: Record<Channel["kind"], LucideIcon> = {
  web: BellRing,
  bark: Dog,
  ntfy: Radio,
  serverchan: MessageCircle,
};

const at = (time: string) => formatMoment(new Date(time));

/** One that `isNew` is tested at once. */
export function ChannelCard(props: { channel: Channel; isNew?: boolean; onChange: () => void }) {
  const { channel, isNew, onChange } = props;
  const { kind, failure, sent_at: sentAt } = channel;
  const text = notificationText();
  const name = kind === "web" ? channel.device || text.browser : text.apps[kind].name;
  const it = { params: { path: { id: channel.id } } };
  const [asking, setAsking] = useState(false);
  const test = useAction(() =>
    answer(api.POST("/api/push/channels/{id}/test", it)).finally(onChange),
  );
  const previews = useChoice(channel.previews, (previews) =>
    answer(api.PATCH("/api/push/channels/{id}", { ...it, body: { previews } })).then(onChange),
  );
  useEffect(() => void (isNew && test.run()), []);

  async function remove(): Promise<void> {
    await answer(api.DELETE("/api/push/channels/{id}", it)).finally(onChange);
    if (channel.current) await unsubscribe();
  }
  const isFailing = failure && Date.parse(failure.at) > Date.parse(sentAt ?? "1970");
  const removal = channel.current ? text.turnOff : text.remove;
  return (
    <section class="card stack" aria-label={name}>
      <div class="card-head">
        <RowIcon icon={ICONS[kind]} />
        <div class="row-text">
          <h3>{channel.current ? text.isOn : name}</h3>
          <p class="hint">{sentAt ? text.sent(at(sentAt)) : text.added(at(channel.created_at))}</p>
        </div>
      </div>
      <Switch
        label={text.previews}
        hint={kind === "web" ? text.previewsHere : text.previewsThere(name)}
        on={previews.value}
        onChange={previews.choose}
      />
      {kind !== "web" && (
        <p class="hint">{channel.opens ? text.opens(channel.opens) : text.opensNothing}</p>
      )}
      {failure && !test.problem && !test.busy && !test.done && (
        <Notice tone={isFailing ? "bad" : "info"}>
          {text.failed(at(failure.at))} {failure.detail}
        </Notice>
      )}
      <ProblemNotice problem={test.problem ?? previews.problem} />
      {test.done && <Notice tone="good">{text.tested}</Notice>}
      <div class="buttons">
        <Button busy={test.busy} onClick={test.run}>
          {text.test}
        </Button>
        <Button onClick={() => setAsking(true)}>{removal}</Button>
      </div>
      {asking && (
        <Confirm
          title={text.removeAsk}
          label={removal}
          run={remove}
          onClose={() => setAsking(false)}
        >
          <strong>{name}</strong>
          <br />
          {text.removeText}
        </Confirm>
      )}
    </section>
  );
}
