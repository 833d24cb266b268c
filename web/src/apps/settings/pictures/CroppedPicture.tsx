import { pictureUrl } from "../../../shell/look";
import type { Cropped } from "./crop";

/** Lays the picture so that its crop fills the parent, which must be square. */
export function CroppedPicture({ picture, crop }: Cropped) {
  const share = (pixels: number) => `${(100 * pixels) / crop.size}%`;
  return (
    <img
      class="cropped-picture"
      src={pictureUrl(picture.id, "full")}
      alt=""
      draggable={false}
      style={{
        left: share(-crop.x),
        top: share(-crop.y),
        width: share(picture.width),
        height: share(picture.height),
      }}
    />
  );
}
