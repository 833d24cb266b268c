import { BookOpen, IdCard, Image, Sparkles, TextSearch, UserRoundMinus } from "lucide-preact";
import { answer, api, ofCompanion } from "../../../api/client";
import type { Companion } from "../../../api/types";
import { t } from "../../../i18n";
import { appearanceText } from "../../../i18n/appearance";
import { modelText } from "../../../i18n/modelChooser";
import { settingsText } from "../../../i18n/settingsApp";
import { BACKGROUNDS, changeChatLook, chatLook, known } from "../../../shell/look";
import { Screen } from "../../../shell/Screen";
import type { SignedIn } from "../../../shell/signedIn";
import { Button } from "../../../ui/Button";
import { Form } from "../../../ui/Form";
import { useAction } from "../../../ui/useAction";
import { OwnPace } from "../checkIns/Pace";
import { ChatExports } from "../export/Exports";
import { useModelName } from "../model/useModelName";
import { PageRow } from "../PageRow";
import { AvatarPicker } from "../pictures/AvatarPicker";
import { asChosen } from "../pictures/crop";
import { SaveButton } from "../SaveButton";
import { CompanionAvatar } from "./CompanionAvatar";
import { PersonaForm } from "./PersonaForm";
import { usePersona } from "./usePersona";

interface Props {
  signedIn: SignedIn;
  companion: Companion;
}

export function CompanionScreen({ signedIn, companion }: Props) {
  const text = settingsText();
  const { slug, name } = companion;
  const chat = chatLook(slug);
  const model = useModelName(slug);
  const background = chat.background_picture
    ? appearanceText().ownPicture
    : t().looks.backgrounds[known(BACKGROUNDS, chat.background)];
  return (
    <Screen title={name} parent="/settings">
      <AvatarPicker
        removable={!!chat.avatar}
        onChange={(cropped) => changeChatLook(slug, { avatar: cropped && asChosen(cropped) })}
      >
        <CompanionAvatar name={name} slug={slug} />
      </AvatarPicker>
      <div class="rows">
        <PageRow
          page={`background/${slug}`}
          icon={Image}
          title={appearanceText().background}
          detail={background}
        />
        <PageRow page={`model/${slug}`} icon={Sparkles} title={modelText().title} detail={model} />
      </div>
      <OwnPace slug={slug} />
      <div class="rows">
        <PageRow
          page={`card/${slug}`}
          icon={IdCard}
          title={t().companions.card}
          detail={t().companions.cardDetail}
        />
        <PageRow
          page={`lore/${slug}`}
          icon={BookOpen}
          title={t().companions.lore}
          detail={t().companions.loreDetail(companion.lore_entries)}
        />
      </div>
      <Persona signedIn={signedIn} companion={companion} />
      <ChatExports slug={slug} />
      <div class="rows">
        <PageRow
          page={`index/${slug}`}
          icon={TextSearch}
          title={text.index}
          detail={text.indexDetail}
        />
        <PageRow
          page={`remove/${slug}`}
          icon={UserRoundMinus}
          title={t().companions.remove(name)}
          detail={t().companions.removeDetail}
        />
      </div>
    </Screen>
  );
}

function Persona({ signedIn, companion }: Props) {
  const text = settingsText();
  const { fields, edits, edited, check, settle, discard } = usePersona(companion);
  const save = useAction(async () => {
    check();
    const call = api.PATCH("/api/companions/{slug}", {
      ...ofCompanion(companion.slug),
      body: edits,
    });
    const saved = await answer(call);
    settle(saved);
    signedIn.keep(saved);
  });
  return (
    <Form onSubmit={save.run} onEdit={save.reset}>
      <PersonaForm fields={fields} />
      <div class={edited ? "stack tight unsaved" : "stack tight"}>
        {edited && (
          <p class="hint" role="status">
            {text.unsaved}
          </p>
        )}
        <SaveButton action={{ ...save, done: save.done && !edited }}>
          {edited && <Button onClick={discard}>{text.discard}</Button>}
        </SaveButton>
      </div>
    </Form>
  );
}
