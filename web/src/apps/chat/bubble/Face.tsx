import type { Companion } from "../../../api/types";
import { account } from "../../../shell/account";
import { chatLook, look } from "../../../shell/look";
import { Avatar } from "../../../ui/Avatar";

/** The companion's avatar, or with none the user's. */
export function Face({ companion }: { companion?: Companion }) {
  if (!companion) {
    const name = account.value?.display_name ?? "";
    return <Avatar name={name} slug="" size="small" picture={look.value.avatar} />;
  }
  const { name, slug } = companion;
  return <Avatar name={name} slug={slug} size="small" picture={chatLook(slug).avatar} />;
}
