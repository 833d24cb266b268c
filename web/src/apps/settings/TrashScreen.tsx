import { Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { answer, api } from "../../api/client";
import type { TrashedCompanion } from "../../api/types";
import { t } from "../../i18n";
import { formatMoment } from "../../i18n/format";
import { restoreCompanion } from "../../shell/companions";
import { go } from "../../shell/route";
import { Screen } from "../../shell/Screen";
import type { SignedIn } from "../../shell/signedIn";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/Notice";
import { Pending, State } from "../../ui/State";
import { toast } from "../../ui/Toast";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { EraseCompanion } from "./EraseCompanion";
import "./cards.css";

/** The companions in the trash, loaded again whenever the list of the others is. */
export function useCompanionTrash(signedIn: SignedIn) {
  const trash = useLoad(async () => (await answer(api.GET("/api/trash"))).items);
  const [atFirst] = useState(signedIn.companions.value);
  useEffect(() => {
    if (signedIn.companions.value !== atFirst) trash.reload();
  }, [signedIn.companions.value]);
  return { ...trash, data: trash.problem ? undefined : trash.data };
}

export function TrashScreen({ signedIn }: { signedIn: SignedIn }) {
  const text = t().companions;
  const { data, problem, reload } = useCompanionTrash(signedIn);
  return (
    <Screen title={text.trash} parent="/settings">
      {!data && <Pending problem={problem} retry={reload} />}
      {data?.length === 0 && <State picture={<Trash2 size={32} />} {...text.emptyTrash} />}
      <TrashedCompanions signedIn={signedIn} items={data ?? []} />
    </Screen>
  );
}

export function TrashedCompanions(props: { signedIn: SignedIn; items: TrashedCompanion[] }) {
  return (
    <>
      {props.items.map((companion) => (
        <Trashed key={companion.slug} signedIn={props.signedIn} companion={companion} />
      ))}
    </>
  );
}

function Trashed(props: { signedIn: SignedIn; companion: TrashedCompanion }) {
  const text = t().companions;
  const { slug, name, erased_at } = props.companion;
  const [erasing, setErasing] = useState(false);
  const restore = useAction(async () => {
    await restoreCompanion(props.signedIn, slug);
    toast(text.restored, { label: text.open, run: () => go(`/chat/${slug}`) });
  });
  return (
    <section class="card stack" aria-label={name}>
      <div class="trashed-companion">
        <Avatar name={name} slug={slug} />
        <div class="row-text">
          <h2 class="truncate">{name}</h2>
          <p class="hint">{text.keptUntil(formatMoment(new Date(erased_at)))}</p>
        </div>
      </div>
      <ProblemNotice problem={restore.problem} />
      <div class="buttons">
        <Button primary busy={restore.busy} onClick={restore.run}>
          {text.restore}
        </Button>
        <Button danger onClick={() => setErasing(true)}>
          {t().common.erase}
        </Button>
      </div>
      {erasing && <EraseCompanion {...props} onClose={() => setErasing(false)} />}
    </section>
  );
}
