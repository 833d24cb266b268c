import { t } from "../../i18n";
import { Switch } from "../../ui/Switch";

export function ReflectionSwitch(props: { on: boolean; onChange: (on: boolean) => void }) {
  return <Switch label={t().settings.reflection} hint={t().settings.reflectionText} {...props} />;
}
