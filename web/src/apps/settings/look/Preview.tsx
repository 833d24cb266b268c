import type { ComponentChildren } from "preact";
import { appearanceText } from "../../../i18n/appearance";
import { pictureUrl } from "../../../shell/look";
import { type Backdrop, type BackdropKind, presetOf } from "./BackdropChooser";

/** Two bubbles on a wallpaper or a background, which stay in view while the page scrolls. */
export function Preview(props: {
  kind: BackdropKind;
  backdrop: Backdrop;
  avatar: ComponentChildren;
}) {
  const text = appearanceText();
  const { kind, backdrop, avatar } = props;
  return (
    <div class="look-preview">
      <div class={`${kind}-${presetOf(kind, backdrop)}`} role="img" aria-label={text.preview}>
        {backdrop.picture && <img src={pictureUrl(backdrop.picture)} alt="" />}
        <div class="look-preview-line">
          {avatar}
          <p class="sample-bubble">{text.sample[0]}</p>
        </div>
        <p class="sample-bubble own">{text.sample[1]}</p>
      </div>
    </div>
  );
}
