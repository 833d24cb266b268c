import { Image, X } from "lucide-preact";
import { t } from "../../../i18n";
import type { Draft } from "./drafts";

/** The pictures that will go with the next Send. */
export function Tray({ draft }: { draft: Draft }) {
  const text = t().composer;
  return (
    <ul class="tray" aria-label={text.pictures}>
      {draft.pictures.value.map((picked) => (
        <li key={picked.key}>
          {picked.url ? (
            <img src={picked.url} alt={picked.file.name} draggable={false} />
          ) : (
            <span class="no-preview" title={text.noPreview}>
              <Image size={20} />
              <span class="truncate">{picked.file.name}</span>
            </span>
          )}
          <button
            type="button"
            aria-label={text.removePicture(picked.file.name)}
            onClick={() => draft.pictures.remove(picked)}
          >
            <X size={20} strokeWidth={3} />
          </button>
        </li>
      ))}
    </ul>
  );
}
