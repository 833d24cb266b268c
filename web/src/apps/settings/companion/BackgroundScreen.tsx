import type { Companion } from "../../../api/types";
import { appearanceText } from "../../../i18n/appearance";
import { changeChatLook, chatLook } from "../../../shell/look";
import { Screen } from "../../../shell/Screen";
import { ProblemNotice } from "../../../ui/Notice";
import { type Backdrop, BackdropChooser } from "../look/BackdropChooser";
import { Preview } from "../look/Preview";
import { useChoice } from "../useChoice";
import { CompanionAvatar } from "./CompanionAvatar";

export const asBackground = ({ preset, picture }: Backdrop) => ({
  background: preset,
  background_picture: picture ? { picture } : null,
});

export function BackgroundScreen({ companion }: { companion: Companion }) {
  const { slug, name } = companion;
  const chat = chatLook(slug);
  const { value, choose, problem } = useChoice(
    { preset: chat.background, picture: chat.background_picture },
    (chosen) => changeChatLook(slug, asBackground(chosen)),
  );
  return (
    <Screen title={name} parent={`/settings/companion/${slug}`}>
      <Preview
        kind="background"
        backdrop={value}
        avatar={<CompanionAvatar name={name} slug={slug} size="small" />}
      />
      <BackdropChooser kind="background" value={value} onChange={choose} />
      <ProblemNotice problem={problem} />
      <p class="hint centred">{appearanceText().everywhere}</p>
    </Screen>
  );
}
