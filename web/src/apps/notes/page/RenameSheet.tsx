import { useSignal } from "@preact/signals";
import { t } from "../../../i18n";
import { notesText } from "../../../i18n/notes";
import { Button } from "../../../ui/Button";
import { Form, TextField } from "../../../ui/Form";
import { Sheet } from "../../../ui/Sheet";
import { useAction } from "../../../ui/useAction";
import { changePage, TITLE_CHARACTERS } from "../calls";
import { useTree } from "../context";
import { Failure } from "../Failure";

export function RenameSheet({ id, onClose }: { id: string; onClose: () => void }) {
  const text = notesText();
  const tree = useTree();
  const title = useSignal(tree.get(id)?.title ?? "");
  const rename = useAction(async () => {
    tree.put(await changePage(id, { title: title.value }));
    onClose();
  });
  return (
    <Sheet title={text.menu.rename} onClose={onClose}>
      <Form onSubmit={rename.run}>
        <TextField
          label={text.page.title}
          hint={text.menu.renameText}
          value={title}
          maxLength={TITLE_CHARACTERS}
        />
        <Failure problem={rename.problem} />
        <Button submit primary busy={rename.busy}>
          {t().common.save}
        </Button>
      </Form>
    </Sheet>
  );
}
