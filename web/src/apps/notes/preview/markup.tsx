// What a page's Markdown has beyond a message's: headings, code, tasks and links to other pages.

import { type ComponentChild, type ComponentChildren, createContext, h } from "preact";
import { useContext } from "preact/hooks";
import { notesText } from "../../../i18n/notes";
import { classes } from "../../../ui/classes";
import { type Node, newParser, renderWith } from "../../chat/text/markdown";
import { readWikiLink, type Target, targetOf, WIKI_LINK } from "../wikiLink";
import "../../../ui/tick.css";

export interface Actions {
  tick: (line: number) => void;
  follow: (target: Target) => void;
  missing: Set<string>;
}

/** Without these the page is only read, as when it is shared. */
export const PageActions = createContext<Actions | null>(null);

const WIKI_LINK_HERE = new RegExp(`!?${WIKI_LINK.source}`, "y");
const TASK = /^\[([ xX])\](?: +|$)/;
const ELSEWHERE = /^([a-z][a-z0-9+.-]*:|\/\/)/i;
const ATTACHMENT = /\.(png|jpe?g|gif|webp|svg|bmp|avif|pdf|mp[34]|m4a|wav|ogg|webm|mov|canvas)$/i;

const parser = newParser();
parser.inline.ruler.before("link", "wiki_link", (state, silent) => {
  WIKI_LINK_HERE.lastIndex = state.pos;
  const found = WIKI_LINK_HERE.exec(state.src);
  if (!found) return false;
  if (!silent) state.push("wiki_link", "", 0).content = found[1] ?? "";
  state.pos += found[0].length;
  return true;
});
// A %%comment%% is not read out, whether it is within a paragraph or spans several.
parser.inline.ruler.before("link", "comment", (state) => {
  const end = state.src.startsWith("%%", state.pos) ? state.src.indexOf("%%", state.pos + 2) : -1;
  if (end >= 0) state.pos = end + 2;
  return end >= 0;
});
parser.block.ruler.before("paragraph", "comment", (state, first, end, silent) => {
  const text = (line: number) => state.src.slice(state.bMarks[line], state.eMarks[line]).trim();
  if (!text(first).startsWith("%%") || text(first).includes("%%", 2)) return false;
  let last = first + 1;
  while (last < end && !text(last).includes("%%")) last++;
  if (last === end || !text(last).endsWith("%%")) return false;
  if (!silent) state.line = last + 1;
  return true;
});
parser.core.ruler.after("block", "tasks", ({ tokens }) => {
  tokens.forEach((token, index) => {
    const [item, paragraph] = [tokens[index - 2], tokens[index - 1]];
    const isFirst = item?.type === "list_item_open" && paragraph?.type === "paragraph_open";
    const box = isFirst && TASK.exec(token.content);
    if (!box) return;
    token.content = token.content.slice(box[0].length);
    paragraph.attrSet("task", box[1] === " " ? "open" : "done");
  });
});

function PageLink({ target, children }: { target: Target; children: ComponentChildren }) {
  const actions = useContext(PageActions);
  if (!actions || ATTACHMENT.test(target.page)) return <>{children}</>;
  const missing = actions.missing.has(target.page);
  function follow(event: Event): void {
    event.preventDefault();
    actions?.follow(target);
  }
  return (
    <a
      href={location.hash}
      class={classes("page-link", { missing })}
      title={missing ? notesText().page.makeLinked : undefined}
      onClick={follow}
    >
      {children}
    </a>
  );
}

function Task(props: { line: number; done: boolean; children: ComponentChildren }) {
  const actions = useContext(PageActions);
  return (
    <label class={classes("tick-box task", { done: props.done })} data-line={props.line}>
      <input
        type="checkbox"
        checked={props.done}
        disabled={!actions}
        onChange={() => actions?.tick(props.line)}
      />
      <span>{props.children}</span>
    </label>
  );
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

function special({ token }: Node, inside: () => ComponentChild, firstLine: number): ComponentChild {
  const line = firstLine + (token.map?.[0] ?? 0);
  switch (token.type) {
    case "heading_open":
      // The page's title is its one h1.
      return h(`h${Math.min(Number(token.tag[1]) + 1, 6)}`, { "data-line": line }, inside());
    case "paragraph_open": {
      const task = token.attrGet("task");
      if (!task) return token.hidden ? undefined : <p data-line={line}>{inside()}</p>;
      return (
        <Task line={line} done={task === "done"}>
          {inside()}
        </Task>
      );
    }
    case "fence":
    case "code_block":
      return <pre>{token.content}</pre>;
    case "s_open":
      return <s>{inside()}</s>;
    case "wiki_link": {
      const { label, ...target } = readWikiLink(token.content);
      return <PageLink target={target}>{label}</PageLink>;
    }
    case "link_open": {
      const address = String(token.attrGet("href") ?? "");
      if (!address || ELSEWHERE.test(address)) return undefined;
      return <PageLink target={targetOf(decoded(address))}>{inside()}</PageLink>;
    }
    default:
      return undefined;
  }
}

/** `shared` gathers the page's link references from portion to portion. */
export const renderPortion = (text: string, firstLine: number, shared: Record<string, unknown>) =>
  renderWith(parser.parse(text, shared), (node, inside) => special(node, inside, firstLine));
