import { useSignal } from "@preact/signals";
import { answer, api, ofCompanion } from "../../api/client";
import type { Companion } from "../../api/types";
import { t } from "../../i18n";
import { account } from "../../shell/account";
import { randomHex } from "../../shell/device";
import { replace } from "../../shell/route";
import { Screen } from "../../shell/Screen";
import type { SignedIn } from "../../shell/signedIn";
import { Avatar } from "../../ui/Avatar";
import { Form, TextArea, TextField } from "../../ui/Form";
import { useAction } from "../../ui/useAction";
import { SaveButton } from "./SaveButton";

type Persona = Pick<Companion, "name" | "persona" | "user_name">;

export function PersonaScreen(props: { signedIn: SignedIn; companion: Companion }) {
  const { slug } = props.companion;
  async function save(body: Persona): Promise<void> {
    const call = api.PATCH("/api/companions/{slug}", { ...ofCompanion(slug), body });
    props.signedIn.keep(await answer(call));
  }
  return (
    <Screen title={t().settings.persona} parent="/settings">
      <PersonaForm companion={props.companion} onSave={save} />
    </Screen>
  );
}

export function NewCompanionScreen({ signedIn }: { signedIn: SignedIn }) {
  async function create(persona: Persona): Promise<void> {
    // A companion in the trash keeps its slug.
    const { items: trashed } = await answer(api.GET("/api/trash"));
    const taken = [...(signedIn.companions.value ?? []), ...trashed].map(({ slug }) => slug);
    const slug = freeSlug(persona.name, taken);
    signedIn.keep(await answer(api.POST("/api/companions", { body: { slug, ...persona } })));
    replace(`/chat/${slug}`);
  }
  return (
    <Screen title={t().settings.newCompanion} parent="/">
      <PersonaForm label={t().common.startChat} onSave={create} />
    </Screen>
  );
}

/** A slug that reads like the name where it can, since people type it on the command line. */
function freeSlug(name: string, taken: string[]): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const slug = (plain.match(/[a-z0-9]+/g) ?? []).join("_").slice(0, 24);
  return slug && !taken.includes(slug) ? slug : `${slug || "companion"}_${randomHex(2)}`;
}

function PersonaForm(props: {
  companion?: Companion;
  label?: string;
  onSave: (persona: Persona) => Promise<void>;
}) {
  const text = t().settings;
  const { companion } = props;
  const name = useSignal(companion?.name ?? "");
  const persona = useSignal(companion?.persona ?? "");
  const userName = useSignal(companion?.user_name ?? "");
  const save = useAction(() =>
    props.onSave({ name: name.value, persona: persona.value, user_name: userName.value }),
  );
  return (
    <Form onSubmit={save.run} onEdit={save.reset}>
      {companion && (
        <div class="centred">
          <Avatar name={name.value} slug={companion.slug} size="large" />
        </div>
      )}
      <TextField label={text.companionName} value={name} maxLength={64} required />
      <TextArea
        label={text.persona}
        hint={text.personaHint}
        placeholder={text.personaExample}
        value={persona}
      />
      <TextField
        label={text.callsYou}
        placeholder={account.value?.display_name}
        value={userName}
        maxLength={64}
      />
      <SaveButton action={save} label={props.label} />
    </Form>
  );
}
