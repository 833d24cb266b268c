import { BellOff, BellRing } from "lucide-preact";
import { explain } from "../../../i18n";
import { notificationText } from "../../../i18n/notifications";
import { subscribe } from "../../../shell/pwa/subscription";
import { Button } from "../../../ui/Button";
import { More } from "../../../ui/Form";
import { Notice } from "../../../ui/Notice";
import { RowIcon } from "../../../ui/Row";
import { useAction } from "../../../ui/useAction";
import { type Channel, ChannelCard } from "./ChannelCard";
import { type Missing, useMissing } from "./missing";

export function ThisDevice(props: { own?: Channel; serverKey: string; onChange: () => void }) {
  const { own, serverKey, onChange } = props;
  const text = notificationText();
  const missing = useMissing();
  const turnOn = useAction(() => subscribe(serverKey).then(onChange));
  if (missing) return <WhatIsMissing missing={missing} />;
  if (own?.usable) return <ChannelCard channel={own} onChange={onChange} />;
  const { problem } = turnOn;
  const known: Record<string, string> = {
    not_allowed: text.notAllowed,
    no_push_service: text.noService,
  };
  return (
    <div class="card stack">
      <div class="card-head">
        <RowIcon icon={BellRing} />
        <div class="row-text">
          <h3>{text.invitation}</h3>
          <p class="hint">{text.invitationText}</p>
        </div>
      </div>
      {problem && <Notice tone="bad">{known[problem.code] ?? explain(problem)}</Notice>}
      <Button primary busy={turnOn.busy} onClick={turnOn.run}>
        {text.turnOn}
      </Button>
    </div>
  );
}

function WhatIsMissing({ missing }: { missing: Missing }) {
  const text = notificationText();
  const port = location.port || 8720;
  return (
    <div class="card stack tight">
      <div class="card-head">
        <RowIcon icon={BellOff} />
        <h3>{text.missing[missing].title}</h3>
      </div>
      <p class="hint">{text.missing[missing].text}</p>
      <p class="hint">{text.orAnApp}</p>
      {missing === "https" && (
        <More label={text.https.title}>
          <p class="hint">{text.https.tailscale}</p>
          <code class="command">tailscale serve --bg {port}</code>
          <p class="hint">{text.https.caddy}</p>
          <code class="command">
            caddy reverse-proxy --from dianji.example.org --to 127.0.0.1:{port}
          </code>
        </More>
      )}
    </div>
  );
}
