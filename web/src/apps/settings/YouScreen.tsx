import { useSignal } from "@preact/signals";
import {
  BookOpen,
  BriefcaseBusiness,
  CloudRain,
  Languages,
  Moon,
  Soup,
  Sun,
  Thermometer,
  TramFront,
} from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Account } from "../../api/types";
import { t } from "../../i18n";
import { settingsText } from "../../i18n/settingsApp";
import { changeLook, look } from "../../shell/look";
import { Screen } from "../../shell/Screen";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { Form, TextField } from "../../ui/Form";
import { ProblemNotice } from "../../ui/Notice";
import { Group } from "./Group";
import { PageRow } from "./PageRow";
import { AvatarPicker } from "./pictures/AvatarPicker";
import { asChosen } from "./pictures/crop";
import { useChoice } from "./useChoice";

// In the order of the suggested statuses.
const ICONS = [BriefcaseBusiness, BookOpen, TramFront, Soup, Sun, CloudRain, Thermometer, Moon];

export function OwnAvatar({ me }: { me: Account }) {
  return <Avatar name={me.display_name} slug="" picture={look.value.avatar} size="large" />;
}

export function YouScreen({ me }: { me: Account }) {
  const text = settingsText();
  return (
    <Screen title={text.you} parent="/settings">
      <AvatarPicker
        removable={!!look.value.avatar}
        onChange={(cropped) => changeLook({ avatar: cropped && asChosen(cropped) })}
      >
        <OwnAvatar me={me} />
      </AvatarPicker>
      <Status />
      <div class="rows">
        <PageRow page="account" icon={Languages} title={text.account} />
      </div>
    </Screen>
  );
}

function Status() {
  const text = settingsText();
  const { value, choose, problem } = useChoice(look.value.status, (status) =>
    changeLook({ status }),
  );
  const typed = useSignal("");
  // Words that could not be saved stay in the field.
  useLayoutEffect(() => {
    if (!problem) typed.value = text.statuses.includes(value) ? "" : value;
  }, [value]);
  const words = typed.value.trim();
  return (
    <>
      <Group title={text.status} note={text.statusHint}>
        <div class="statuses">
          {ICONS.map((Icon, index) => {
            const status = text.statuses[index] ?? "";
            return (
              <button
                key={status}
                type="button"
                aria-pressed={status === value}
                onClick={() => choose(status === value ? "" : status)}
              >
                <Icon size={22} />
                {status}
              </button>
            );
          })}
        </div>
      </Group>
      <Form onSubmit={() => choose(words)}>
        <TextField label={text.ownStatus} value={typed} maxLength={100} />
        <ProblemNotice problem={problem} />
        <div class="buttons">
          {value && <Button onClick={() => choose("")}>{text.clearStatus}</Button>}
          <Button submit primary disabled={!words || words === value}>
            <span aria-live="polite">
              {words && words === value ? t().common.saved : t().common.save}
            </span>
          </Button>
        </div>
      </Form>
    </>
  );
}
