import { useMemo, useState } from "preact/hooks";
import { notesText } from "../../../i18n/notes";
import { Button } from "../../../ui/Button";
import { SearchBox } from "../../../ui/SearchBox";
import { Sheet } from "../../../ui/Sheet";
import { toast } from "../../../ui/Toast";
import { useAction } from "../../../ui/useAction";
import { changePage } from "../calls";
import { useTree } from "../context";
import { Failure } from "../Failure";
import { TreeList } from "../tree/TreeList";

export function MoveSheet({ id, onClose }: { id: string; onClose: () => void }) {
  const text = notesText().menu;
  const tree = useTree();
  const [q, setQ] = useState("");
  const [unfolded, setUnfolded] = useState(new Set<string>());
  const rows = useMemo(() => {
    if (!q) return tree.rows(unfolded, id);
    const found = tree.matching(q).filter((page) => tree.canMove(id, page));
    return found.map((page) => ({ page, depth: 0, within: 0 }));
  }, [tree.pages.value, unfolded, q]);
  const move = useAction(async (parent: string | null) => {
    const moved = await changePage(id, { parent });
    tree.put(moved);
    tree.reveal(moved);
    toast(text.moved);
    onClose();
  });
  return (
    <Sheet title={text.moveInto} onClose={onClose}>
      <SearchBox label={text.findPlace} onSearch={setQ} waits />
      <Failure problem={move.problem} />
      <TreeList
        rows={rows}
        unfolded={unfolded}
        onUnfold={setUnfolded}
        onPick={(page) => move.run(page.id)}
      />
      {tree.get(id)?.parent && (
        <Button disabled={move.busy} onClick={() => move.run(null)}>
          {text.toTop}
        </Button>
      )}
    </Sheet>
  );
}
