import type { Signal } from "@preact/signals";
import type { Companion } from "../../../api/types";
import { settingsText } from "../../../i18n/settingsApp";
import { account } from "../../../shell/account";
import { classes } from "../../../ui/classes";
import { TextArea, TextField } from "../../../ui/Form";
import type { PersonaFields } from "./usePersona";
import "./companion.css";

const MANNERS = ["texting", "story"] as const;

export function PersonaForm({ fields }: { fields: PersonaFields }) {
  const text = settingsText();
  return (
    <div class="stack persona-form">
      <TextField label={text.companionName} value={fields.name} maxLength={64} required />
      <TextArea
        label={text.persona}
        hint={text.personaHint}
        placeholder={text.personaExample}
        value={fields.persona}
      />
      <Manner value={fields.manner} />
      <TextArea
        label={text.aboutMe}
        hint={text.aboutMeHint}
        placeholder={text.aboutMeExample}
        value={fields.about_me}
      />
      <TextField
        label={text.callsYou}
        placeholder={account.value?.display_name}
        value={fields.user_name}
        maxLength={64}
      />
    </div>
  );
}

function Manner({ value }: { value: Signal<Companion["manner"]> }) {
  const text = settingsText();
  return (
    <fieldset>
      <legend class="field-label">{text.manner}</legend>
      <div class="manners">
        {MANNERS.map((manner) => (
          <label key={manner} class={classes("manner", { chosen: value.value === manner })}>
            <strong>{text.manners[manner].title}</strong>
            {text.manners[manner].example.map((line) => (
              <span key={line}>{line}</span>
            ))}
            <input
              class="cover"
              type="radio"
              name="manner"
              checked={value.value === manner}
              onInput={() => {
                value.value = manner;
              }}
            />
          </label>
        ))}
      </div>
    </fieldset>
  );
}
