import type { ComponentChildren } from "preact";
import type { Companion } from "../../../api/types";
import { appearanceText } from "../../../i18n/appearance";
import { pictureUrl } from "../../../shell/look";
import { CompanionAvatar } from "../companion/CompanionAvatar";
import { type Backdrop, type BackdropKind, presetOf } from "./BackdropChooser";

interface Props {
  wallpaper?: Backdrop;
  background: Backdrop;
  companion?: Companion;
}

/** A chat, and the home screen beside it, in small. They stay in view while the page scrolls. */
export function Preview({ wallpaper, background, companion }: Props) {
  const text = appearanceText();
  return (
    <div class="look-preview" role="img" aria-label={text.preview}>
      {wallpaper && (
        <Pane kind="wallpaper" backdrop={wallpaper}>
          <span class="sample-dock">
            <i />
            <i />
            <i />
          </span>
        </Pane>
      )}
      <Pane kind="background" backdrop={background}>
        <div class="look-preview-line">
          {companion && (
            <CompanionAvatar name={companion.name} slug={companion.slug} size="small" />
          )}
          <p class="sample-bubble">{text.sample[0]}</p>
        </div>
        <p class="sample-bubble own">{text.sample[1]}</p>
      </Pane>
    </div>
  );
}

function Pane(props: { kind: BackdropKind; backdrop: Backdrop; children: ComponentChildren }) {
  const { kind, backdrop, children } = props;
  return (
    <div class={`look-pane of-${kind} ${kind}-${presetOf(kind, backdrop)}`}>
      {backdrop.picture && <img src={pictureUrl(backdrop.picture)} alt="" />}
      {children}
    </div>
  );
}
