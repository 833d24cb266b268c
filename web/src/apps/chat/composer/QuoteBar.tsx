import { X } from "lucide-preact";
import { t } from "../../../i18n";
import type { Draft } from "./drafts";

export function QuoteBar({ draft, name }: { draft: Draft; name: string }) {
  const text = t().composer;
  const quote = draft.quote.value;
  if (!quote) return null;
  return (
    <div class="quote-bar">
      <p>
        <strong class="truncate">
          {quote.role === "user" ? text.quotingYourself : text.quoting(name)}
        </strong>
        <span class="truncate">
          {(quote.kind === "picture" || quote.kind === "sticker") && text.kinds[quote.kind]}
          <bdi>{quote.text}</bdi>
        </span>
      </p>
      <button
        type="button"
        class="icon-button"
        aria-label={text.removeQuote}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => draft.setQuote()}
      >
        <X size={18} />
      </button>
    </div>
  );
}
