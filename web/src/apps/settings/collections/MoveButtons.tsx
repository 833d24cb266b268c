import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-preact";
import { collectionText } from "../../../i18n/collections";
import { withMoved } from "./Tiles";

interface Props {
  order: string[];
  of: string;
  onOrder: (order: string[]) => void;
}

/** Reordering without a drag. */
export function MoveButtons({ order, of, onOrder }: Props) {
  const text = collectionText().move;
  const [place, last] = [order.indexOf(of), order.length - 1];
  const button = (label: string, Icon: typeof ChevronLeft, to: number) => {
    const possible = to !== place && to >= 0 && to <= last;
    return (
      // Really disabled, it would drop the focus on reaching the end.
      <button
        type="button"
        class="icon-button"
        aria-label={label}
        title={label}
        aria-disabled={!possible}
        onClick={() => possible && onOrder(withMoved(order, place, to))}
      >
        <Icon size={20} />
      </button>
    );
  };
  return (
    <div class="move-buttons">
      {button(text.first, ChevronFirst, 0)}
      {button(text.earlier, ChevronLeft, place - 1)}
      <span role="status">{text.place(place + 1, order.length)}</span>
      {button(text.later, ChevronRight, place + 1)}
      {button(text.last, ChevronLast, last)}
    </div>
  );
}
