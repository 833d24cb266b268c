import { Plus } from "lucide-preact";
import { t } from "../../i18n";
import { go } from "../../shell/route";
import type { SignedIn } from "../../shell/signedIn";
import { Avatar } from "../../ui/Avatar";
import { Row, RowIcon } from "../../ui/Row";
import { Sheet } from "../../ui/Sheet";

export function CompanionSheet(props: {
  signedIn: SignedIn;
  current: string;
  onClose: () => void;
}) {
  return (
    <Sheet title={t().chat.companions} onClose={props.onClose}>
      <div class="rows">
        {props.signedIn.companions.value?.map(({ slug, name }) => (
          <Row
            key={slug}
            picture={<Avatar name={name} slug={slug} />}
            title={name}
            current={slug === props.current}
            onClick={() => (slug === props.current ? props.onClose() : go(`/chat/${slug}`))}
          />
        ))}
        <Row
          picture={<RowIcon icon={Plus} />}
          title={t().settings.newCompanion}
          onClick={() => go("/new-companion")}
        />
      </div>
    </Sheet>
  );
}
