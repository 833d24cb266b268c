import { History } from "lucide-preact";
import { memoryText } from "../../../i18n/memory";
import { State } from "../../../ui/State";
import { useMemory } from "../context";
import { MemoryScreen } from "../MemoryScreen";
import { Paged } from "../Paged";
import { ChangeList } from "./ChangeList";

export function ChangesScreen() {
  const text = memoryText().changes;
  const { calls } = useMemory();
  const empty = <State picture={<History size={32} />} title={text.none} text={text.noneText} />;
  return (
    <MemoryScreen title={text.title}>
      <Paged load={calls.changes} empty={empty}>
        {(changes) => <ChangeList changes={changes} />}
      </Paged>
    </MemoryScreen>
  );
}
