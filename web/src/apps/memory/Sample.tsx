import { Drama } from "lucide-preact";
import { useState } from "preact/hooks";
import { answer, api } from "../../api/client";
import { memoryText } from "../../i18n/memory";
import { deleteCompanion } from "../../shell/companions";
import { go, replace } from "../../shell/route";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/Notice";
import { useAction } from "../../ui/useAction";
import { useMemory } from "./context";
import { EraseSheet } from "./EraseSheet";
import { memoryPath } from "./paths";

/** On every screen of the sample companion, so that nobody takes its past for their own. */
export function SampleLabel() {
  const text = memoryText().sample;
  const { signedIn, slug, companion } = useMemory();
  const [removing, setRemoving] = useState(false);
  if (!companion.is_sample) return null;

  async function remove(): Promise<void> {
    const other = signedIn.companions.value?.find((one) => !one.is_sample);
    await deleteCompanion(slug, { erase: true });
    replace(other ? memoryPath(other.slug) : "/settings/new");
    signedIn.drop(slug);
  }
  return (
    <div class="sample-label">
      <Drama size={18} />
      <p>{text.label}</p>
      <button type="button" class="text-button" onClick={() => setRemoving(true)}>
        {text.remove}
      </button>
      {removing && (
        <EraseSheet
          title={text.removeTitle}
          preview={() => deleteCompanion(slug, { erase: true, dry_run: true })}
          erase={remove}
          onClose={() => setRemoving(false)}
        />
      )}
    </div>
  );
}

export function SampleOffer() {
  const text = memoryText().sample;
  const { signedIn, companion } = useMemory();
  const add = useAction(async () => {
    const sample = await answer(api.POST("/api/sample"));
    signedIn.keep(sample);
    go(memoryPath(sample.slug));
  });
  if (companion.is_sample) return null;
  return (
    <div class="card stack memory-offer">
      <div class="stack tight">
        <h2>{text.offerTitle}</h2>
        <p class="hint">{text.offer}</p>
      </div>
      <ProblemNotice problem={add.problem} />
      <Button busy={add.busy} onClick={add.run}>
        <Drama size={18} />
        {text.add}
      </Button>
    </div>
  );
}
