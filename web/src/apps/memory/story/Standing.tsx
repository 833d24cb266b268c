import { memoryText } from "../../../i18n/memory";
import { Notice } from "../../../ui/Notice";
import { toast } from "../../../ui/Toast";
import { ActionButton } from "../ActionButton";
import { useMemory } from "../context";
import type { Thing } from "../types";

/** Says so when a thing is out of use, and offers the way back in. */
export function Standing({ thing }: { thing: Thing }) {
  const { story, inbox, trash } = memoryText();
  const { companion, calls } = useMemory();
  const ids = [thing.id];

  async function restore(): Promise<void> {
    const { things } = await calls.restore({ things: ids });
    toast(things > 0 ? trash.restored : story.restsOnTrash);
  }
  if (thing.trashed) {
    const button = <ActionButton action={restore}>{trash.restore}</ActionButton>;
    return <Notice actions={button}>{story.inTrash(companion.name)}</Notice>;
  }
  if (thing.status === "active") return null;
  if (thing.status !== "candidate") return <Notice>{story[thing.status]}</Notice>;
  const buttons = (
    <>
      <ActionButton primary action={() => calls.review({ accept: ids })}>
        {inbox.accept}
      </ActionButton>
      <ActionButton action={() => calls.review({ reject: ids })}>{inbox.reject}</ActionButton>
    </>
  );
  return <Notice actions={buttons}>{inbox.doubts[thing.doubt ?? "unsure"](companion.name)}</Notice>;
}
