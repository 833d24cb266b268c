import { startCompletion } from "@codemirror/autocomplete";
import { EditorSelection } from "@codemirror/state";
import type { Command } from "@codemirror/view";

const LINE_MARK = /^(\s*)(#{1,6} |[-*+] \[[ xX]\] |[-*+] |\d+[.)] |> )?/;
const AS_TYPED = { scrollIntoView: true, userEvent: "input" };

/** Puts `mark` around the selection, or takes it away. */
const wrap =
  (mark: string): Command =>
  (view) => {
    const { state } = view;
    const size = mark.length;
    const change = state.changeByRange(({ from, to }) => {
      const around = [
        { from: Math.max(from - size, 0), to: from },
        { from: to, to: to + size },
      ];
      const isOn = around.every((side) => state.sliceDoc(side.from, side.to) === mark);
      const shift = isOn ? -size : size;
      return {
        changes: isOn ? around : [from, to].map((at) => ({ from: at, insert: mark })),
        range: EditorSelection.range(from + shift, to + shift),
      };
    });
    view.dispatch(change, AS_TYPED);
    return true;
  };

/** Gives the selected lines the mark that follows the first line's in `round`, and at last none. */
const markLines =
  (...round: string[]): Command =>
  (view) => {
    const { doc, selection } = view.state;
    const first = doc.lineAt(selection.main.from);
    const last = doc.lineAt(selection.main.to);
    const insert = round[round.indexOf(LINE_MARK.exec(first.text)?.[2] ?? "") + 1] ?? "";
    const specs = [];
    for (let number = first.number; number <= last.number; number++) {
      const line = doc.line(number);
      const [whole = "", indent = ""] = LINE_MARK.exec(line.text) ?? [];
      if (line.length === 0 && first.number < last.number) continue;
      specs.push({ from: line.from + indent.length, to: line.from + whole.length, insert });
    }
    const changes = view.state.changes(specs);
    view.dispatch({ changes, selection: selection.map(changes, 1), ...AS_TYPED });
    return true;
  };

export const bold = wrap("**");
export const italic = wrap("_");
export const heading = markLines("# ", "## ", "### ");
export const list = markLines("- ", "1. ");
export const task = markLines("- [ ] ", "- [x] ");

export const link: Command = (view) => {
  const { from, to } = view.state.selection.main;
  const changes = [
    { from, insert: "[[" },
    { from: to, insert: "]]" },
  ];
  view.dispatch({ changes, selection: { anchor: to + 2 }, ...AS_TYPED });
  return startCompletion(view);
};
