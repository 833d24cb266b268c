import { t } from "../i18n";
import { Button } from "./Button";
import { Sheet } from "./Sheet";

/** Takes the place of a sheet that was dismissed with edits in it. */
export function DiscardSheet(props: { onDiscard: () => void; onStay: () => void }) {
  const text = t().actions;
  return (
    <Sheet title={text.discardTitle} onClose={props.onStay}>
      <div class="buttons">
        <Button danger onClick={props.onDiscard}>
          {text.discard}
        </Button>
        <Button primary onClick={props.onStay}>
          {text.keepEditing}
        </Button>
      </div>
    </Sheet>
  );
}
