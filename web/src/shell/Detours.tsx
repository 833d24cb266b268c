import { UserRoundSearch } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { State } from "../ui/State";
import { replace, route } from "./route";

export function Redirect({ to }: { to: string }) {
  useLayoutEffect(() => replace(to), [to, route.value]);
  return null;
}

export function UnknownCompanion() {
  const text = t().chat;
  return (
    <main class="screen">
      <State picture={<UserRoundSearch size={32} />} title={text.unknown} text={text.unknownText}>
        <Button onClick={() => replace("/")}>{t().common.toChat}</Button>
      </State>
    </main>
  );
}
