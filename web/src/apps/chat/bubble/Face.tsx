import type { Companion } from "../../../api/types";
import { t } from "../../../i18n";
import { account } from "../../../shell/account";
import { chatLook, look } from "../../../shell/look";
import { Avatar } from "../../../ui/Avatar";

/** Who speaks: the companion, or with none the user. */
export function Face({ companion }: { companion?: Companion }) {
  const name = companion?.name ?? account.value?.display_name ?? "";
  const picture = companion ? chatLook(companion.slug).avatar : look.value.avatar;
  return (
    <span class="face" role="img" aria-label={t().chat.says(companion?.name)} data-name={name}>
      <Avatar name={name} slug={companion?.slug ?? ""} size="small" picture={picture} />
    </span>
  );
}
