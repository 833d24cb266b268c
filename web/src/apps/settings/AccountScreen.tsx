import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Account } from "../../api/types";
import { t } from "../../i18n";
import { browserTimeZone } from "../../i18n/format";
import { settingsText } from "../../i18n/settingsApp";
import { changeAccount } from "../../shell/account";
import { Screen } from "../../shell/Screen";
import { Form, Segments, Select, TextField } from "../../ui/Form";
import { ProblemNotice } from "../../ui/Notice";
import { useAction } from "../../ui/useAction";
import { SaveButton } from "./SaveButton";

function zoneOptions(current: string): [string, string][] {
  const zones = new Set([browserTimeZone(), current, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  return [...zones].map((zone) => [zone, zone.replaceAll("_", " ")]);
}

export function AccountScreen({ me }: { me: Account }) {
  const text = settingsText();
  const name = useSignal(me.display_name);
  const zone = useSignal(me.time_zone);
  const zones = useMemo(() => zoneOptions(me.time_zone), [me.time_zone]);
  const save = useAction(() => changeAccount({ display_name: name.value, time_zone: zone.value }));
  const switchLanguage = useAction(changeAccount);
  return (
    <Screen title={text.account} parent="/settings">
      <Segments
        label={text.language}
        value={me.language}
        options={[
          ["zh", "中文"],
          ["en", "English"],
        ]}
        onChange={(language) => switchLanguage.run({ language })}
      />
      <ProblemNotice problem={switchLanguage.problem} />
      <hr />
      <Form onSubmit={save.run} onEdit={save.reset}>
        <TextField
          label={t().welcome.name}
          hint={text.nameHint(me.name)}
          value={name}
          maxLength={64}
          required
        />
        <Select
          label={text.timeZone}
          hint={text.timeZoneHint}
          value={zone.value}
          options={zones}
          onChange={(chosen) => {
            zone.value = chosen;
          }}
        />
        <SaveButton action={save} />
      </Form>
    </Screen>
  );
}
