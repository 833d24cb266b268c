import { UserRound } from "lucide-preact";
import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { t } from "../../../i18n";
import { settingsText } from "../../../i18n/settingsApp";
import { randomHex } from "../../../shell/device";
import { changeChatLook } from "../../../shell/look";
import { replace } from "../../../shell/route";
import { Screen } from "../../../shell/Screen";
import type { SignedIn } from "../../../shell/signedIn";
import { Button } from "../../../ui/Button";
import { Form } from "../../../ui/Form";
import { toast } from "../../../ui/Toast";
import { useAction } from "../../../ui/useAction";
import { asBackground, type Backdrop, BackdropChooser } from "../look/BackdropChooser";
import { AvatarPicker } from "../pictures/AvatarPicker";
import { CroppedPicture } from "../pictures/CroppedPicture";
import { asChosen, type Cropped } from "../pictures/crop";
import { SaveButton } from "../SaveButton";
import { PersonaForm } from "./PersonaForm";
import { usePersona } from "./usePersona";

export function NewCompanionScreen({ signedIn }: { signedIn: SignedIn }) {
  const text = settingsText();
  const { fields, values, edited, check, settle, discard } = usePersona();
  const [avatar, setAvatar] = useState<Cropped | null>(null);
  const [background, setBackground] = useState<Backdrop>({ preset: "", picture: null });
  const create = useAction(async () => {
    check();
    // A companion in the trash keeps its slug.
    const { items: trashed } = await answer(api.GET("/api/trash"));
    const taken = [...(signedIn.companions.value ?? []), ...trashed].map(({ slug }) => slug);
    const slug = freeSlug(values.name, taken);
    signedIn.keep(await answer(api.POST("/api/companions", { body: { slug, ...values } })));
    const look = { avatar: avatar && asChosen(avatar), ...asBackground(background) };
    // The companion is made by now, and pressing the button again would make a twin.
    await changeChatLook(slug, look).catch(() => toast(text.madeWithoutLook));
    settle();
    replace(`/chat/${slug}`);
  });
  return (
    <Screen title={t().settings.newCompanion} parent="/">
      <AvatarPicker removable={!!avatar} onChange={async (cropped) => setAvatar(cropped)}>
        <span class="avatar tint-0">
          {avatar ? <CroppedPicture {...avatar} /> : <UserRound size={40} class="no-face" />}
        </span>
      </AvatarPicker>
      <Form onSubmit={create.run}>
        <PersonaForm fields={fields} />
        <BackdropChooser kind="background" value={background} onChange={setBackground} />
        <p class="hint centred">{text.modelLater}</p>
        <div class={edited ? "stack tight unsaved" : "stack tight"}>
          <SaveButton action={create} label={t().common.startChat}>
            {edited && <Button onClick={discard}>{text.discard}</Button>}
          </SaveButton>
        </div>
      </Form>
    </Screen>
  );
}

/** A slug that reads like the name where it can, since people type it on the command line. */
function freeSlug(name: string, taken: string[]): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const slug = (plain.match(/[a-z0-9]+/g) ?? []).join("_").slice(0, 24);
  return slug && !taken.includes(slug) ? slug : `${slug || "companion"}_${randomHex(2)}`;
}
