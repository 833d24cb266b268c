import { indentLess, indentMore, redo, undo } from "@codemirror/commands";
import {
  Bold,
  Heading,
  Link2,
  List,
  ListIndentDecrease,
  ListIndentIncrease,
  ListTodo,
  Redo2,
  Undo2,
} from "lucide-preact";
import { notesText } from "../../../i18n/notes";
import type { Editor } from "./editor";
import { bold, heading, link, list, task } from "./formatting";

const TOOLS = [
  ["heading", Heading, heading],
  ["bold", Bold, bold],
  ["list", List, list],
  ["task", ListTodo, task],
  ["link", Link2, link],
  ["undo", Undo2, undo],
  ["redo", Redo2, redo],
  ["indent", ListIndentIncrease, indentMore],
  ["outdent", ListIndentDecrease, indentLess],
] as const;

/** At the foot of the frame, which on a phone ends just above the keyboard. */
export function Toolbar({ editor: { view } }: { editor: Editor }) {
  const text = notesText().tools;
  return (
    <div class="format-bar" role="toolbar" aria-label={text.title}>
      {TOOLS.map(([name, Icon, run]) => (
        <button
          key={name}
          type="button"
          class="icon-button"
          aria-label={text[name]}
          title={text[name]}
          // Taking the focus would close the keyboard.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => {
            view.focus();
            run(view);
          }}
        >
          <Icon size={20} />
        </button>
      ))}
    </div>
  );
}
