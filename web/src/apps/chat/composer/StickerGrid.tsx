import { useSignal } from "@preact/signals";
import { Plus } from "lucide-preact";
import { answer, api } from "../../../api/client";
import { asProblem } from "../../../api/problem";
import type { Sticker } from "../../../api/types";
import { explain, t } from "../../../i18n";
import { drawerText } from "../../../i18n/drawer";
import { loadStickers, pictureUrl, stickers } from "../../../shell/look";
import { Notice } from "../../../ui/Notice";
import { Spinner } from "../../../ui/Progress";
import { PictureButton } from "./PictureButton";
import { findFault } from "./picking";
import { reasonOf } from "./refusals";

/** Answers why it could not be added, if so. */
async function addSticker(file: File): Promise<string | undefined> {
  const fault = await findFault(file);
  if (fault) return t().composer[fault](file.name);
  const params = { query: { name: file.name.replace(/\.\w+$/, "").slice(0, 100) } };
  const headers = { "Content-Type": "application/octet-stream" };
  try {
    // The schema calls raw bytes a string.
    await answer(
      api.POST("/api/stickers", { params, headers, body: "", bodySerializer: () => file }),
    );
    loadStickers();
  } catch (error) {
    return drawerText().notAdded(file.name, explain(reasonOf(asProblem(error))));
  }
}

export function StickerGrid({ onSend }: { onSend: (sticker: Sticker) => void }) {
  const text = drawerText();
  const adding = useSignal(0);
  const faults = useSignal<string[]>([]);

  async function add(files: File[]): Promise<void> {
    faults.value = [];
    adding.value++;
    for (const file of files) {
      const fault = await addSticker(file);
      if (fault) faults.value = [...faults.value, fault];
    }
    adding.value--;
  }
  return (
    <>
      {faults.value.length > 0 && <Notice tone="bad">{faults.value.join(" ")}</Notice>}
      <div class="drawer-stickers">
        <PictureButton class="drawer-add" label={text.add} onPick={add}>
          {adding.value > 0 ? <Spinner /> : <Plus size={26} />}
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
