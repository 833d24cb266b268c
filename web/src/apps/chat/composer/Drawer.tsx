import { signal } from "@preact/signals";
import { Pencil, Settings2 } from "lucide-preact";
import type { Sticker } from "../../../api/types";
import { drawerText } from "../../../i18n/drawer";
import { look, stickers } from "../../../shell/look";
import { go } from "../../../shell/route";
import { useBackCloses } from "../../../ui/useBackCloses";
import { StickerGrid } from "./StickerGrid";
import "./drawer.css";

const PANES = ["stickers", "kaomoji"] as const;

const chosen = signal<(typeof PANES)[number] | null>(null);

interface Props {
  onSticker: (sticker: Sticker) => void;
  onKaomoji: (kaomoji: string) => void;
  onBack: () => void;
}

export function Drawer({ onSticker, onKaomoji, onBack }: Props) {
  useBackCloses(onBack);
  const text = drawerText();
  const pane = chosen.value ?? (stickers.value.length > 0 ? "stickers" : "kaomoji");
  return (
    <>
      <div class="drawer-tabs">
        {PANES.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === pane}
            onClick={() => {
              chosen.value = name;
            }}
          >
            <span>{text[name]}</span>
          </button>
        ))}
        <button
          type="button"
          class="icon-button"
          aria-label={text.manage[pane]}
          title={text.manage[pane]}
          onClick={() => go(`/settings/${pane}`)}
        >
          {pane === "stickers" ? <Settings2 size={20} /> : <Pencil size={18} />}
        </button>
      </div>
      <div class="drawer-pane" key={pane}>
        {pane === "stickers" ? <StickerGrid onSend={onSticker} /> : <Kaomoji onPick={onKaomoji} />}
      </div>
    </>
  );
}

function Kaomoji({ onPick }: { onPick: (kaomoji: string) => void }) {
  const all = [...new Set(look.value.kaomoji)];
  if (all.length === 0) return <p class="drawer-empty">{drawerText().noKaomoji}</p>;
  return (
    <div class="drawer-kaomoji">
      {all.map((kaomoji) => (
        <button key={kaomoji} type="button" dir="ltr" onClick={() => onPick(kaomoji)}>
          {kaomoji}
        </button>
      ))}
    </div>
  );
}
