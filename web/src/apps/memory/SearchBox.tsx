import { Search } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

const SETTLE_MS = 250;

/** Reports what was typed once the typing pauses. */
export function SearchBox({ label, onSearch }: { label: string; onSearch: (q: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);
  useEffect(() => {
    // Later than the screen's heading, which takes the focus too.
    timer.current = setTimeout(() => input.current?.focus());
    return () => clearTimeout(timer.current);
  }, []);

  function settle(): void {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => onSearch(input.current?.value.trim() ?? ""), SETTLE_MS);
  }
  return (
    <div class="search-box">
      <Search size={18} />
      <input
        ref={input}
        class="input"
        type="search"
        aria-label={label}
        placeholder={label}
        autocomplete="off"
        maxLength={1000}
        onInput={settle}
      />
    </div>
  );
}
