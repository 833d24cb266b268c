import type { Companion, Look } from "../../../api/types";
import { t } from "../../../i18n";
import { appearanceText } from "../../../i18n/appearance";
import { changeLook, known, look, THEMES } from "../../../shell/look";
import { Screen } from "../../../shell/Screen";
import { Segments } from "../../../ui/Form";
import { ProblemNotice } from "../../../ui/Notice";
import { useChoice } from "../useChoice";
import { type Backdrop, BackdropChooser, backgroundOf } from "./BackdropChooser";
import { Preview } from "./Preview";
import { Swatches } from "./Swatches";

const SCHEMES = ["system", "light", "dark"] as const;

function useLookField<Field extends "scheme" | "theme" | "text_size">(field: Field) {
  return useChoice<Look[Field]>(look.value[field], (value) => changeLook({ [field]: value }));
}

const saveWallpaper = ({ preset, picture }: Backdrop) =>
  changeLook({ wallpaper: preset, wallpaper_picture: picture ? { picture } : null });

export function LookScreen({ companion }: { companion?: Companion }) {
  const text = appearanceText();
  const scheme = useLookField("scheme");
  const theme = useLookField("theme");
  const size = useLookField("text_size");
  const wallpaper = useChoice(
    { preset: look.value.wallpaper, picture: look.value.wallpaper_picture },
    saveWallpaper,
  );
  return (
    <Screen title={text.title} parent="/settings">
      <Preview
        wallpaper={wallpaper.value}
        background={backgroundOf(companion?.slug ?? "")}
        companion={companion}
      />
      <Segments
        label={text.scheme}
        value={scheme.value}
        options={SCHEMES.map((one) => [one, text.schemes[one]])}
        onChange={scheme.choose}
      />
      <ProblemNotice problem={scheme.problem} />
      <Swatches
        kind="theme"
        label={text.theme}
        titles={t().looks.themes}
        value={known(THEMES, theme.value)}
        onChange={theme.choose}
      />
      <ProblemNotice problem={theme.problem} />
      <TextSize value={size.value} onChange={size.choose} />
      <ProblemNotice problem={size.problem} />
      <BackdropChooser kind="wallpaper" value={wallpaper.value} onChange={wallpaper.choose} />
      <ProblemNotice problem={wallpaper.problem} />
      <p class="hint centred">{text.everywhere}</p>
    </Screen>
  );
}

/** Five buttons, since a slider would move under the finger as the text above it grows. */
function TextSize({ value, onChange }: { value: number; onChange: (size: number) => void }) {
  const text = appearanceText();
  return (
    <fieldset>
      <legend class="field-label">{text.textSize}</legend>
      <div class="segments text-sizes">
        {text.textSizes.map((title, index) => (
          <label key={title} class={index + 1 === value ? "chosen" : ""} title={title}>
            <span aria-hidden="true" style={{ fontSize: `${0.8 + index * 0.16}em` }}>
              {text.letter}
            </span>
            <input
              class="cover"
              type="radio"
              name="text-size"
              aria-label={title}
              checked={index + 1 === value}
              onInput={() => onChange(index + 1)}
            />
          </label>
        ))}
      </div>
    </fieldset>
  );
}
