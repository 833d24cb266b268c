import { Smartphone } from "lucide-preact";
import { answer, api } from "../../api/client";
import { settingsText } from "../../i18n/settingsApp";
import { Screen } from "../../shell/Screen";
import { Button } from "../../ui/Button";
import { Notice, ProblemNotice } from "../../ui/Notice";
import { Pending, State } from "../../ui/State";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { useSecondsUntil } from "../../ui/useSecondsUntil";

export function PhoneScreen({ isAdmin }: { isAdmin: boolean }) {
  const text = settingsText();
  const lan = useLoad(() => answer(api.GET("/api/phone")));
  const link = useAction(async () => {
    const made = await answer(api.POST("/api/phone"));
    lan.reload();
    return made;
  });
  const close = useAction(async () => {
    await answer(api.DELETE("/api/phone"));
    link.reset();
    lan.reload();
  });

  return (
    <Screen title={text.phone} parent="/settings">
      {lan.data ? (
        <div class="stack">
          {link.result ? (
            <Code {...link.result} />
          ) : (
            <State
              picture={<Smartphone size={32} />}
              title={text.phoneTitle}
              text={lan.data.lan_open ? text.lanOpen : text.lanClosed}
            />
          )}
          <ProblemNotice problem={link.problem ?? close.problem} />
          <Button primary={!link.result} busy={link.busy} onClick={link.run}>
            {link.result ? text.newCode : text.showCode}
          </Button>
          {isAdmin && lan.data.lan_open && lan.data.can_close && (
            <Button busy={close.busy} onClick={close.run}>
              {text.closeLan}
            </Button>
          )}
          {!link.result?.url.startsWith("https:") && <Notice>{text.unencrypted}</Notice>}
        </div>
      ) : (
        <Pending problem={lan.problem} retry={lan.reload} />
      )}
    </Screen>
  );
}

function Code({ url, qr, expires_at }: { url: string; qr: string; expires_at: string }) {
  const text = settingsText();
  const seconds = useSecondsUntil(Date.parse(expires_at));
  if (seconds === 0) return <Notice>{text.codeExpired}</Notice>;
  return (
    <div class="card secret-card">
      <img src={qr} alt={text.codeAlt} width={216} height={216} />
      <p>{text.scan}</p>
      <p class="hint">{text.codeExpires(Math.max(1, Math.round(seconds / 60)))}</p>
      <code>{url}</code>
    </div>
  );
}
