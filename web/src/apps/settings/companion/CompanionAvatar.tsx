import { chatLook } from "../../../shell/look";
import { Avatar } from "../../../ui/Avatar";

export function CompanionAvatar(props: { name: string; slug: string; size?: "small" | "large" }) {
  const { name, slug, size } = props;
  return <Avatar name={name} slug={slug} size={size} picture={chatLook(slug).avatar} />;
}
