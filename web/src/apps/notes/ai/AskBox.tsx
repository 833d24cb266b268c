import { ArrowUp, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { asProblem } from "../../../api/problem";
import { aiText } from "../../../i18n/pageAi";
import { Segments } from "../../../ui/Form";
import { useAction } from "../../../ui/useAction";
import { hasRealKeyboard, isComposing } from "../../chat/composer/keyboard";
import type { Editor } from "../editor/editor";
import { Failure } from "../Failure";
import { type Asking, selectedIn, type Way, wayFor } from "./asking";

const SETTLE_MS = 200;

export function AskBox({ asking, editor }: { asking: Asking; editor?: Editor }) {
  const text = aiText();
  const instruction = asking.draft.value.trim();
  const selected = selectedIn(editor);
  const [chosen, choose] = useState<Way>();
  const [guess, setGuess] = useState<Way>("agent");
  useEffect(() => {
    if (!instruction) return setGuess(selected ? "quick" : "agent");
    let current = true;
    const judge = () =>
      wayFor(instruction, !!selected).then((way) => current && setGuess(way), asProblem);
    const timer = setTimeout(judge, SETTLE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [instruction, !!selected]);
  const sending = useAction(async () => {
    await asking.ask(instruction, chosen, editor);
    if (asking.draft.peek().trim() === instruction) asking.draft.value = "";
    choose(undefined);
  });
  const canSend = !!instruction && !sending.busy;
  const way = chosen ?? guess;
  const unselect = () =>
    editor?.view.dispatch({ selection: { anchor: editor.view.state.selection.main.head } });
  return (
    <div class="ask-box stack tight">
      <Failure problem={sending.problem} />
      {selected && (
        <div class="ask-selection">
          <p class="ai-quote truncate">{selected.slice(0, 200)}</p>
          <button type="button" class="icon-button" aria-label={text.unselect} onClick={unselect}>
            <X size={16} />
          </button>
        </div>
      )}
      <div class="ask-line">
        <textarea
          class="input"
          rows={2}
          aria-label={text.instruction}
          placeholder={selected ? text.aboutSelection : text.example}
          value={asking.draft.value}
          onInput={(event) => {
            asking.draft.value = event.currentTarget.value;
          }}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
            if (!hasRealKeyboard()) return;
            event.preventDefault();
            if (canSend) void sending.run();
          }}
        />
        <button
          type="button"
          class="icon-button"
          aria-label={text.send}
          disabled={!canSend}
          onClick={sending.run}
        >
          <ArrowUp size={22} />
        </button>
      </div>
      <Segments<Way>
        label={text.way}
        value={way}
        options={[
          ["quick", text.quick],
          ["agent", text.agent],
        ]}
        onChange={choose}
        onPress={choose}
      />
      <p class="hint">
        {way === "agent" ? text.byAgent : chosen || selected ? text.atOnce : text.diffFirst}
      </p>
    </div>
  );
}
