import { syntaxHighlighting } from "@codemirror/language";
import { tagHighlighter, tags } from "@lezer/highlight";
import { StyleModule } from "style-mod";
import "./editor.css";

const mounted = new Set<StyleModule>();

// CodeMirror would add a <style>, which the Content-Security-Policy forbids. Its rules go into our
// own first sheet instead, ahead of ours. In one block, a rule that a browser rejects is skipped.
StyleModule.mount = (_root, modules) => {
  const added = [modules].flat().filter((one) => !mounted.has(one));
  for (const one of added) mounted.add(one);
  const rules = added.map((one) => one.getRules()).join("\n");
  if (rules) document.styleSheets[0]?.insertRule(`@media all {${rules}}`, 0);
};

export const looks = syntaxHighlighting(
  tagHighlighter([
    { tag: tags.heading1, class: "md-heading md-large" },
    { tag: tags.heading2, class: "md-heading md-medium" },
    { tag: tags.heading, class: "md-heading" },
    { tag: tags.strong, class: "md-strong" },
    { tag: tags.emphasis, class: "md-emphasis" },
    { tag: tags.strikethrough, class: "md-struck" },
    { tag: tags.monospace, class: "md-code" },
    { tag: tags.url, class: "md-link" },
    { tag: [tags.processingInstruction, tags.contentSeparator, tags.atom], class: "md-mark" },
    { tag: [tags.quote, tags.comment], class: "md-quiet" },
  ]),
);
