import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import "./toast.css";

interface Said {
  text: string;
  action?: { label: string; run: () => void };
}

const BRIEF_MS = 3000;
const WITH_ACTION_MS = 8000;

const current = signal<Said | null>(null);

/** A passing word on what was just done. It must not quote anything that can be erased. */
export function toast(text: string, action?: Said["action"]): void {
  current.value = { text, action };
}

function dismiss(): void {
  current.value = null;
}

export function Toasts() {
  const said = current.value;
  const [held, hold] = useState(false);
  useEffect(() => dismiss, []);
  useEffect(() => {
    if (!said) return hold(false);
    if (held) return;
    const timer = setTimeout(dismiss, said.action ? WITH_ACTION_MS : BRIEF_MS);
    return () => clearTimeout(timer);
  }, [said, held]);

  function act(): void {
    dismiss();
    said?.action?.run();
  }
  return (
    <div class="toasts" aria-live="polite">
      {said && (
        <div class="toast">
          <span>{said.text}</span>
          {said.action && (
            <button
              type="button"
              onClick={act}
              onFocus={() => hold(true)}
              onBlur={() => hold(false)}
            >
              {said.action.label}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
