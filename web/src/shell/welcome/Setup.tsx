import { useSignal } from "@preact/signals";
import { answer, api } from "../../api/client";
import { ReflectionSwitch } from "../../apps/settings/ReflectionSwitch";
import { language, t } from "../../i18n";
import { browserTimeZone } from "../../i18n/format";
import { Button } from "../../ui/Button";
import { Form, TextField } from "../../ui/Form";
import { ProblemNotice } from "../../ui/Notice";
import { Pending } from "../../ui/State";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { forgetUnsent, setAccount } from "../account";
import { replace } from "../route";
import { ExpiredLink } from "./ExpiredLink";
import { Welcome } from "./Welcome";

export function Setup({ token }: { token: string }) {
  const link = useLoad(() => answer(api.POST("/api/setup/check", { body: { token } })));
  if (link.data) {
    const { is_new, display_name } = link.data;
    return <SetupForm token={token} isNew={is_new} knownName={is_new ? "" : display_name} />;
  }
  if (link.problem?.code === "link_expired") return <ExpiredLink kind="setup" />;
  return <Pending problem={link.problem} retry={link.reload} />;
}

function SetupForm(props: { token: string; isNew: boolean; knownName: string }) {
  const text = t().welcome;
  const name = useSignal(props.knownName);
  const password = useSignal("");
  const reflects = useSignal(false);
  const setUp = useAction(async () => {
    const body = {
      token: props.token,
      display_name: name.value.trim(),
      password: password.value,
      language: language.value,
      time_zone: browserTimeZone(),
      reflects: props.isNew ? reflects.value : undefined,
    };
    const account = await answer(api.POST("/api/setup", { body }));
    // An erased account may have had the same name.
    if (props.isNew) {
      setAccount(null);
      forgetUnsent();
    }
    setAccount(account);
    replace(props.isNew ? "/welcome" : "/chat");
  });

  if (setUp.problem?.code === "link_expired") return <ExpiredLink kind="setup" />;
  return (
    <Welcome
      title={props.isNew ? text.hello : text.newPassword}
      text={props.isNew ? text.helloText : text.newPasswordText}
    >
      <Form onSubmit={setUp.run}>
        <TextField
          label={text.name}
          hint={props.isNew ? text.nameHint : undefined}
          readOnly={!props.isNew}
          value={name}
          autocomplete="username"
          maxLength={64}
          required
        />
        <TextField
          label={text.password}
          hint={text.passwordHint}
          value={password}
          type="password"
          autocomplete="new-password"
          minLength={8}
          required
        />
        {props.isNew && (
          <div class="card">
            <ReflectionSwitch
              on={reflects.value}
              onChange={(on) => {
                reflects.value = on;
              }}
            />
          </div>
        )}
        <ProblemNotice problem={setUp.problem} />
        <Button submit primary busy={setUp.busy}>
          {text.continue}
        </Button>
      </Form>
    </Welcome>
  );
}
