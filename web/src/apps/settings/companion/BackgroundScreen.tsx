import type { Companion } from "../../../api/types";
import { appearanceText } from "../../../i18n/appearance";
import { changeChatLook } from "../../../shell/look";
import { Screen } from "../../../shell/Screen";
import { ProblemNotice } from "../../../ui/Notice";
import { asBackground, BackdropChooser, backgroundOf } from "../look/BackdropChooser";
import { Preview } from "../look/Preview";
import { useChoice } from "../useChoice";

export function BackgroundScreen({ companion }: { companion: Companion }) {
  const { slug, name } = companion;
  const { value, choose, problem } = useChoice(backgroundOf(slug), (chosen) =>
    changeChatLook(slug, asBackground(chosen)),
  );
  return (
    <Screen title={name} parent={`/settings/companion/${slug}`}>
      <Preview background={value} companion={companion} />
      <BackdropChooser kind="background" value={value} onChange={choose} />
      <ProblemNotice problem={problem} />
      <p class="hint centred">{appearanceText().everywhere}</p>
    </Screen>
  );
}
