import { answer, api, ofCompanion } from "../../../api/client";
import type { Companion } from "../../../api/types";
import { t } from "../../../i18n";
import { ProblemNotice } from "../../../ui/Notice";
import { useAction } from "../../../ui/useAction";
import type { Chat } from "../chat";
import { Stepper } from "./Stepper";

/** ‹ 1/3 › under a card's greeting, for as long as nothing else has been said. */
export function Greetings({ chat, companion }: { chat: Chat; companion: Companion }) {
  const text = t().chat;
  const choice = useAction((number: number) => {
    const call = { ...ofCompanion(chat.slug), body: { number } };
    return answer(api.PUT("/api/companions/{slug}/greeting", call));
  });
  const [only, more] = chat.history.messages.value ?? [];
  const number = only && !more && !only.edited && only.id.match(/^greeting\.(\d+)\./)?.[1];
  const count = companion.greetings.length;
  if (!number || count < 2) return null;
  return (
    <>
      <Stepper
        at={Math.min(Number(number), count) - 1}
        count={count}
        labels={[text.earlierGreeting, text.laterGreeting]}
        onStep={(to) => choice.busy || choice.run(to + 1)}
      />
      <ProblemNotice problem={choice.problem} />
    </>
  );
}
