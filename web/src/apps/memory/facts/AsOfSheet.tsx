import { useSignal } from "@preact/signals";
import { memoryText } from "../../../i18n/memory";
import { Button } from "../../../ui/Button";
import { DateField } from "../../../ui/DateField";
import { Form } from "../../../ui/Form";
import { Sheet } from "../../../ui/Sheet";
import { today } from "../dates";

export type AsOf = "now" | "always" | { day: string };

interface Props {
  asOf: AsOf;
  onChoose: (asOf: AsOf) => void;
  onClose: () => void;
}

export function AsOfSheet({ asOf, onChoose, onClose }: Props) {
  const text = memoryText().facts;
  const day = useSignal(typeof asOf === "object" ? asOf.day : today());
  function choose(next: AsOf): void {
    onChoose(next);
    onClose();
  }
  return (
    <Sheet title={text.asOfTitle} onClose={onClose}>
      <Form onSubmit={() => choose({ day: day.value })}>
        <DateField label={text.asOfDay} value={day} required />
        <Button submit primary>
          {text.showDay}
        </Button>
        <div class="buttons">
          <Button onClick={() => choose("now")}>{text.now}</Button>
          <Button onClick={() => choose("always")}>{text.always}</Button>
        </div>
      </Form>
    </Sheet>
  );
}
