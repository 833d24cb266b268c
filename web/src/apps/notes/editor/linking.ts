import { autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";
import type { Tree } from "../tree/tree";
import { canBeLinked, readWikiLink, type Target, WIKI_LINK } from "../wikiLink";

const MOST_OFFERED = 30;

/** After `[[`, or the `【【` that the same keys give in a Chinese input method. */
export function completeLinks(tree: Tree) {
  function offer(context: CompletionContext) {
    const typed = context.matchBefore(/(\[\[|【【)[^[\]【】|#]{0,100}/);
    if (!typed) return null;
    const pages = tree.matching(typed.text.slice(2)).filter((page) => canBeLinked(page.title));
    const options = pages.slice(0, MOST_OFFERED).map(
      (page): Completion => ({
        label: page.title,
        detail: tree.placeOf(page),
        apply(view, _completion, from, to) {
          const insert = `[[${tree.linkTo(page)}]]`;
          const closing = /^(\]\]|】】)/.test(view.state.sliceDoc(to, to + 2)) ? 2 : 0;
          view.dispatch({
            changes: { from, to: to + closing, insert },
            selection: { anchor: from + insert.length },
            userEvent: "input.complete",
          });
        },
      }),
    );
    return { from: typed.from, options, filter: false };
  }
  return autocompletion({ override: [offer], icons: false });
}

const marks = new MatchDecorator({
  regexp: new RegExp(WIKI_LINK, "g"),
  decoration: ([, inside = ""]) =>
    Decoration.mark({ class: "md-link", attributes: { "data-link": inside } }),
});

/** A plain click places the cursor, so a link is followed with Ctrl or ⌘. */
export const followLinks = (follow: (target: Target) => void) => [
  ViewPlugin.define(
    (view) => ({
      decorations: marks.createDeco(view),
      update(update) {
        this.decorations = marks.updateDeco(update, this.decorations);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  ),
  EditorView.domEventHandlers({
    mousedown(event) {
      const inside = (event.target as Element).closest("[data-link]")?.getAttribute("data-link");
      if (!inside || !(event.ctrlKey || event.metaKey)) return false;
      follow(readWikiLink(inside));
      return true;
    },
  }),
];
