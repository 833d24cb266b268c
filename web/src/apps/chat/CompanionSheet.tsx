import { Drama, Plus } from "lucide-preact";
import { t } from "../../i18n";
import { addSample } from "../../shell/companions";
import { go } from "../../shell/route";
import type { SignedIn } from "../../shell/signedIn";
import { Avatar } from "../../ui/Avatar";
import { ProblemNotice } from "../../ui/Notice";
import { Spinner } from "../../ui/Progress";
import { Row, RowIcon } from "../../ui/Row";
import { Sheet } from "../../ui/Sheet";
import { useAction } from "../../ui/useAction";

export function CompanionSheet(props: {
  signedIn: SignedIn;
  current: string;
  onClose: () => void;
}) {
  const text = t().companions;
  const sample = useAction(() => addSample(props.signedIn));
  return (
    <Sheet title={t().chat.companions} onClose={props.onClose}>
      <div class="rows">
        {props.signedIn.companions.value?.map(({ slug, name, is_sample }) => (
          <Row
            key={slug}
            picture={<Avatar name={name} slug={slug} />}
            title={name}
            detail={is_sample ? text.sampleDetail : undefined}
            current={slug === props.current}
            onClick={() => (slug === props.current ? props.onClose() : go(`/chat/${slug}`))}
          />
        ))}
        <Row
          picture={<RowIcon icon={Plus} />}
          title={t().settings.newCompanion}
          onClick={() => go("/new-companion")}
        />
        {!props.signedIn.sample() && (
          <Row
            picture={
              sample.busy ? (
                <span class="row-icon">
                  <Spinner />
                </span>
              ) : (
                <RowIcon icon={Drama} />
              )
            }
            title={text.addSample}
            detail={text.sampleDetail}
            onClick={() => sample.busy || sample.run()}
          />
        )}
      </div>
      <ProblemNotice problem={sample.problem} />
    </Sheet>
  );
}
