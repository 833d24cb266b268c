import { ImagePlus, Sticker } from "lucide-preact";
import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { explain } from "../../../i18n";
import { collectionText } from "../../../i18n/collections";
import { pictureUrl, stickers } from "../../../shell/look";
import { Screen } from "../../../shell/Screen";
import { classes } from "../../../ui/classes";
import { Notice, ProblemNotice } from "../../../ui/Notice";
import { Progress } from "../../../ui/Progress";
import { Pending, State } from "../../../ui/State";
import { useLoad } from "../../../ui/useLoad";
import { FileInput } from "../pictures/FileInput";
import { useChoice } from "../useChoice";
import { refreshStickers } from "./refresh";
import { StickerSheet } from "./StickerSheet";
import { Tiles } from "./Tiles";
import { useFileDrop } from "./useFileDrop";
import { useStickerUploads } from "./useStickerUploads";

const saveOrder = (ids: string[]) =>
  answer(api.PUT("/api/stickers/order", { body: { ids } })).then(refreshStickers);

export function StickersScreen() {
  const text = collectionText().stickers;
  const loaded = useLoad(() => refreshStickers().then(() => true));
  const byId = new Map(stickers.value.map((sticker) => [sticker.id, sticker]));
  const order = useChoice([...byId.keys()], saveOrder);
  const ids = order.value.filter((id) => byId.has(id));
  const [openId, setOpenId] = useState("");
  const open = byId.get(openId);
  return (
    <Screen title={text.title} parent="/settings">
      <Adder />
      <ProblemNotice problem={order.problem} />
      {ids.length > 0 ? (
        <div class="stack tight">
          <p class="hint tiles-hint">{collectionText().howTo}</p>
          <Tiles
            kind="stickers"
            label={text.title}
            order={ids}
            onOrder={order.choose}
            onOpen={setOpenId}
          >
            {(id) => (
              <>
                <img src={pictureUrl(id, "thumb")} alt="" loading="lazy" draggable={false} />
                <span class="truncate">{byId.get(id)?.name}</span>
              </>
            )}
          </Tiles>
        </div>
      ) : loaded.data ? (
        <State picture={<Sticker size={32} />} {...text.none} />
      ) : (
        <Pending problem={loaded.problem} retry={loaded.reload} />
      )}
      {open && (
        <StickerSheet
          sticker={open}
          order={ids}
          onOrder={order.choose}
          onClose={() => setOpenId("")}
        />
      )}
    </Screen>
  );
}

function Adder() {
  const text = collectionText().stickers;
  const { total, done, failures, add } = useStickerUploads();
  const over = useFileDrop(add);
  const added = done - failures.length;
  return (
    <div class="stack tight">
      <div class={classes("drop-zone", { over })}>
        <ImagePlus size={26} />
        <span class="row-text">
          <strong>{text.add}</strong>
          <span class="hint">{text.addHint}</span>
        </span>
        <FileInput label={text.add} multiple onFiles={add} />
      </div>
      {done < total && (
        <Progress label={text.adding} figure={`${done} / ${total}`} done={done} total={total} />
      )}
      {done === total && added > 0 && <Notice tone="good">{text.added(added)}</Notice>}
      {failures.map(({ place, file, problem }) => (
        <Notice key={place} tone="bad">
          {text.failed(file, explain(problem))}
        </Notice>
      ))}
    </div>
  );
}
