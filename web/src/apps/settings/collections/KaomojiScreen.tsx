import { useSignal } from "@preact/signals";
import { Plus, Smile } from "lucide-preact";
import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { t } from "../../../i18n";
import { collectionText } from "../../../i18n/collections";
import { changeLook, look } from "../../../shell/look";
import { Screen } from "../../../shell/Screen";
import { Button } from "../../../ui/Button";
import { Form, TextField } from "../../../ui/Form";
import { Notice, ProblemNotice } from "../../../ui/Notice";
import { Sheet } from "../../../ui/Sheet";
import { Pending, State } from "../../../ui/State";
import { useAction } from "../../../ui/useAction";
import { useLoad } from "../../../ui/useLoad";
import { Confirm } from "../Confirm";
import { useChoice } from "../useChoice";
import { MoveButtons } from "./MoveButtons";
import { Tiles } from "./Tiles";

const MOST = 300;

const save = (kaomoji: string[] | null) => changeLook({ kaomoji });

export function KaomojiScreen() {
  // The whole list is saved each time, so it must not start from what the device last knew.
  const { data, problem, reload } = useLoad(async () => {
    look.value = await answer(api.GET("/api/look"));
    return true;
  });
  return (
    <Screen title={collectionText().kaomoji.title} parent="/settings">
      {data ? (
        <Drawer kaomoji={look.value.kaomoji} />
      ) : (
        <Pending problem={problem} retry={reload} />
      )}
    </Screen>
  );
}

function Drawer({ kaomoji }: { kaomoji: string[] }) {
  const text = collectionText().kaomoji;
  const order = useChoice(kaomoji, save);
  // The empty one is the new one.
  const [open, setOpen] = useState<string>();
  const [resetting, setResetting] = useState(false);
  const all = order.value;
  return (
    <>
      {all.length === 0 && <State picture={<Smile size={32} />} {...text.none} />}
      <Button primary disabled={all.length >= MOST} onClick={() => setOpen("")}>
        <Plus size={18} />
        {all.length < MOST ? text.add : text.full(MOST)}
      </Button>
      <ProblemNotice problem={order.problem} />
      {all.length > 0 && (
        <div class="stack tight">
          <p class="hint tiles-hint">{collectionText().howTo}</p>
          <Tiles
            kind="kaomoji"
            label={text.title}
            order={all}
            onOrder={order.choose}
            onOpen={setOpen}
          >
            {(face) => <span class="truncate">{face}</span>}
          </Tiles>
        </div>
      )}
      <Button onClick={() => setResetting(true)}>{text.reset}</Button>
      {open !== undefined && (
        <KaomojiSheet
          face={open}
          all={all}
          onOrder={order.choose}
          onClose={() => setOpen(undefined)}
        />
      )}
      {resetting && (
        <Confirm
          title={text.resetTitle}
          label={text.replace}
          run={() => save(null)}
          onClose={() => setResetting(false)}
        >
          {text.resetText}
        </Confirm>
      )}
    </>
  );
}

function KaomojiSheet(props: {
  face: string;
  all: string[];
  onOrder: (order: string[]) => void;
  onClose: () => void;
}) {
  const text = collectionText().kaomoji;
  const { face, all, onOrder, onClose } = props;
  const typed = useSignal(face);
  const wanted = typed.value.trim();
  const known = all.includes(face);
  const twice = wanted !== face && all.includes(wanted);
  const keep = useAction(() =>
    save(known ? all.map((one) => (one === face ? wanted : one)) : [wanted, ...all]).then(onClose),
  );
  const remove = useAction(() => save(all.filter((one) => one !== face)).then(onClose));
  return (
    <Sheet title={face ? text.edit : text.add} onClose={onClose}>
      <Form onSubmit={keep.run}>
        <TextField
          label={text.one}
          placeholder="(^_^)"
          value={typed}
          maxLength={100}
          verbatim
          required
        />
        {twice && !keep.busy && <Notice>{text.twice}</Notice>}
        {known && <MoveButtons order={all} of={face} onOrder={onOrder} />}
        <ProblemNotice problem={keep.problem ?? remove.problem} />
        <div class="buttons">
          {known && (
            <Button danger busy={remove.busy} onClick={remove.run}>
              {collectionText().remove}
            </Button>
          )}
          <Button submit primary busy={keep.busy} disabled={!wanted || twice}>
            {t().common.save}
          </Button>
        </div>
      </Form>
    </Sheet>
  );
}
