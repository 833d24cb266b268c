import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { characterText } from "../../../i18n/character";
import { TextField } from "../../../ui/Form";
import { Switch } from "../../../ui/Switch";
import { type Book, changeBook } from "./calls";
import { FormSheet } from "./FormSheet";

export function BookSheet(props: { slug: string; book: Book; onClose: () => void }) {
  const text = characterText();
  const { book } = props;
  const depth = useSignal(String(book.scan_depth));
  const budget = useSignal(String(book.token_budget ?? ""));
  const [recursive, setRecursive] = useState(book.recursive);
  const body = { scan_depth: Number(depth.value), token_budget: Number(budget.value), recursive };
  const edited =
    body.scan_depth !== book.scan_depth ||
    body.token_budget !== (book.token_budget ?? 0) ||
    recursive !== book.recursive;
  const save = () => changeBook(props.slug, body);
  return (
    <FormSheet title={text.settings} edited={edited} save={save} onClose={props.onClose}>
      <TextField label={text.scanDepth} value={depth} type="number" min={0} max={200} required />
      <TextField
        label={text.budget}
        placeholder={text.automatic}
        value={budget}
        type="number"
        min={0}
        max={1_000_000}
      />
      <Switch
        label={text.recursive}
        hint={text.recursiveHint}
        on={recursive}
        onChange={setRecursive}
      />
    </FormSheet>
  );
}
