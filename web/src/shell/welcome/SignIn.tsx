import { useSignal } from "@preact/signals";
import { answer, api } from "../../api/client";
import { t } from "../../i18n";
import { Button } from "../../ui/Button";
import { Form, More, TextField } from "../../ui/Form";
import { Notice, ProblemNotice } from "../../ui/Notice";
import { Pending } from "../../ui/State";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { left, needsSetup, setAccount } from "../account";
import { replace } from "../route";
import { ExpiredLink } from "./ExpiredLink";
import { Welcome } from "./Welcome";

export function SignIn() {
  const text = t().welcome;
  const name = useSignal("");
  const password = useSignal("");
  const signIn = useAction(async () => {
    const body = { name: name.value.trim(), password: password.value };
    setAccount(await answer(api.POST("/api/sign-in", { body })));
  });

  const farewell = left.value && <Notice>{text.left[left.value]}</Notice>;
  if (needsSetup.value) {
    return (
      <Welcome title={text.almost} text={text.almostText}>
        <code>dianji account password owner</code>
        {farewell}
      </Welcome>
    );
  }
  return (
    <Welcome title={text.back} text={text.backText}>
      {farewell}
      <Form onSubmit={signIn.run}>
        <TextField label={text.name} value={name} autocomplete="username" verbatim required />
        <TextField
          label={text.password}
          value={password}
          type="password"
          autocomplete="current-password"
          required
        />
        <ProblemNotice problem={signIn.problem} />
        <Button submit primary busy={signIn.busy}>
          {text.signIn}
        </Button>
      </Form>
      <More label={text.forgot}>
        <p class="hint">{text.forgotText}</p>
        <code>dianji account password owner</code>
      </More>
    </Welcome>
  );
}

export function SignInByLink({ token }: { token: string }) {
  const link = useLoad(async () => {
    setAccount(await answer(api.POST("/api/sign-in/link", { body: { token } })));
    replace("/chat");
  });
  if (link.problem?.code === "link_expired") return <ExpiredLink kind="sign-in" />;
  return <Pending problem={link.problem} retry={link.reload} />;
}
