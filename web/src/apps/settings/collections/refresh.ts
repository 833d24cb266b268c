import { answer, api } from "../../../api/client";
import { stickers } from "../../../shell/look";

/** Unlike the shell's own loading, this can be waited for, and says when it fails. */
export async function refreshStickers(): Promise<void> {
  stickers.value = (await answer(api.GET("/api/stickers"))).items;
}
