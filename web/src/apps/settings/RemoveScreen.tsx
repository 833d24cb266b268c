import { useState } from "preact/hooks";
import type { Companion } from "../../api/types";
import { t } from "../../i18n";
import { trashCompanion } from "../../shell/companions";
import { chatLook } from "../../shell/look";
import { replace } from "../../shell/route";
import { Screen } from "../../shell/Screen";
import type { SignedIn } from "../../shell/signedIn";
import { Avatar } from "../../ui/Avatar";
import { useAction } from "../../ui/useAction";
import { EraseCompanion } from "./EraseCompanion";
import { TrashOrErase } from "./TrashOrErase";

export function RemoveScreen(props: { signedIn: SignedIn; companion: Companion }) {
  const text = t().companions;
  const { slug, name } = props.companion;
  const [erasing, setErasing] = useState(false);
  const trash = useAction(async () => {
    await trashCompanion(props.signedIn, slug);
    replace("/chat");
  });
  return (
    <Screen title={text.remove(name)} parent={`/settings/companion/${slug}`}>
      <div class="centred">
        <Avatar name={name} slug={slug} picture={chatLook(slug).avatar} size="large" />
      </div>
      <TrashOrErase
        trashText={text.trashText}
        eraseText={text.eraseText}
        trash={trash}
        onErase={() => setErasing(true)}
      />
      {erasing && <EraseCompanion {...props} thenGo="/chat" onClose={() => setErasing(false)} />}
    </Screen>
  );
}
