import { ImagePlus } from "lucide-preact";
import { t } from "../../../i18n";
import { appearanceText } from "../../../i18n/appearance";
import { BACKGROUNDS, chatLook, known, pictureUrl, upload, WALLPAPERS } from "../../../shell/look";
import { classes } from "../../../ui/classes";
import { ProblemNotice } from "../../../ui/Notice";
import { Spinner } from "../../../ui/Progress";
import { useAction } from "../../../ui/useAction";
import { FileInput } from "../pictures/FileInput";
import { inOwnWords } from "../pictures/refusals";
import { Swatches } from "./Swatches";

/** A wallpaper or a chat's background: a preset, unless a picture covers it. */
export interface Backdrop {
  preset: string;
  picture: string | null;
}

export type BackdropKind = "wallpaper" | "background";

export function backgroundOf(slug: string): Backdrop {
  const { background, background_picture } = chatLook(slug);
  return { preset: background, picture: background_picture };
}

export const asBackground = ({ preset, picture }: Backdrop) => ({
  background: preset,
  background_picture: picture ? { picture } : null,
});

export const presetOf = (kind: BackdropKind, { preset }: Backdrop) =>
  known<string>(kind === "wallpaper" ? WALLPAPERS : BACKGROUNDS, preset);

export function BackdropChooser(props: {
  kind: BackdropKind;
  value: Backdrop;
  onChange: (value: Backdrop) => void;
}) {
  const text = appearanceText();
  const { kind, value, onChange } = props;
  const { picture } = value;
  const uploading = useAction(async (file: File) => {
    onChange({ preset: value.preset, picture: (await upload(file).catch(inOwnWords)).id });
  });
  return (
    <div class="stack tight">
      <Swatches
        kind={kind}
        label={text[kind]}
        titles={t().looks[`${kind}s`]}
        value={picture ? undefined : presetOf(kind, value)}
        onChange={(preset) => onChange({ preset, picture: null })}
      >
        <div class={classes("swatch", { chosen: picture })} aria-busy={uploading.busy}>
          <span class="swatch-face own">
            {uploading.busy ? (
              <Spinner />
            ) : picture ? (
              <img src={pictureUrl(picture, "thumb")} alt="" />
            ) : (
              <ImagePlus size={22} />
            )}
          </span>
          {text.ownPicture}
          <FileInput
            label={picture ? text.anotherPicture : text.choosePicture}
            onFiles={([file]) => file && uploading.run(file)}
          />
        </div>
      </Swatches>
      <ProblemNotice problem={uploading.problem} />
    </div>
  );
}
