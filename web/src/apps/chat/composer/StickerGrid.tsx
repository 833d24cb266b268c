import { Plus } from "lucide-preact";
import type { Sticker } from "../../../api/types";
import { explain } from "../../../i18n";
import { drawerText } from "../../../i18n/drawer";
import { pictureUrl, stickers } from "../../../shell/look";
import { Notice } from "../../../ui/Notice";
import { Spinner } from "../../../ui/Progress";
import { useStickerUploads } from "../../settings/collections/useStickerUploads";
import { PictureButton } from "./PictureButton";
import { reasonOf } from "./refusals";

export function StickerGrid({ onSend }: { onSend: (sticker: Sticker) => void }) {
  const text = drawerText();
  const { total, done, failures, add } = useStickerUploads();
  return (
    <>
      {failures.map(({ place, file, problem }) => (
        <Notice key={place} tone="bad">
          {text.notAdded(file, explain(reasonOf(problem)))}
        </Notice>
      ))}
      <div class="drawer-stickers">
        <PictureButton class="drawer-add" label={text.add} onPick={add}>
          {done < total ? <Spinner /> : <Plus size={26} />}
        </PictureButton>
        {stickers.value.length === 0 && <p class="drawer-empty">{text.noStickers}</p>}
        {stickers.value.map((sticker) => (
          <button
            key={sticker.id}
            type="button"
            title={sticker.name}
            onClick={() => onSend(sticker)}
          >
            <img
              src={pictureUrl(sticker.id, "thumb")}
              alt={sticker.name}
              loading="lazy"
              draggable={false}
            />
          </button>
        ))}
      </div>
    </>
  );
}
