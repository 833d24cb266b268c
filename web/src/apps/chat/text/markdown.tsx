// Markdown's tokens become Preact nodes, so no text is ever read as HTML.

import MarkdownIt, { type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { type ComponentChild, h } from "preact";
import { shield, unshield } from "./shield";
import { Link, words } from "./words";
import "./markdown.css";

export function newParser() {
  const parser = new MarkdownIt({ html: false, maxNesting: 20 }).use(cjkFriendly);
  // `Link` judges every address.
  parser.validateLink = () => true;
  parser.normalizeLink = (address) => address;
  parser.normalizeLinkText = (address) => address;
  return parser;
}

// Fenced code has been set apart already. The rest that is left out, people type without meaning
// it: indents, underlines, "&amp;" and "[1]: …".
const parser = newParser().disable(["fence", "code", "lheading", "entity", "reference"]);

const AS_THEY_ARE = new Set(["p", "ul", "li", "blockquote", "thead", "tbody", "tr"]);
/** How emphasised words begin. Stars around anything else are decoration: *:･ﾟ✧* */
const OPENS_WORDS = /^[\p{L}\p{N}\p{Ps}\p{Pi}\p{Sc}\p{Emoji_Presentation}"'…—]/u;

export interface Node {
  token: Token;
  inside: Node[];
}

function tree(tokens: Token[]): Node[] {
  const top: Node[] = [];
  const open = [top];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const node = { token, inside: tree(token.children ?? []) };
    open.at(-1)?.push(node);
    if (token.nesting > 0) open.push(node.inside);
  }
  return top;
}

const textOf = ({ token, inside }: Node): string =>
  inside.length > 0 ? inside.map(textOf).join("") : unshield(token.content);

const attribute = (token: Token, name: string) => unshield(String(token.attrGet(name) ?? ""));

function emphasis(node: Node, inside: ComponentChild[]): ComponentChild {
  const { tag, markup } = node.token;
  const text = textOf(node);
  const meant = tag === "strong" ? /[\p{L}\p{N}]/u.test(text) : OPENS_WORDS.test(text);
  return meant ? h(tag, null, inside) : [markup, inside, markup];
}

function element(node: Node, inside: ComponentChild[]): ComponentChild {
  const { token } = node;
  const { tag } = token;
  if (token.hidden) return inside;
  if (AS_THEY_ARE.has(tag)) return h(tag, null, inside);
  switch (tag) {
    case "em":
    case "strong":
      return emphasis(node, inside);
    case "ol":
      return <ol start={Number(token.attrGet("start") ?? 1)}>{inside}</ol>;
    case "th":
    case "td":
      return h(tag, { class: attribute(token, "style").replace("text-align:", "to-") }, inside);
    case "table":
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it
        <div class="wide" tabIndex={0}>
          <table>{inside}</table>
        </div>
      );
    default:
      // A message's headings are no part of the page's outline.
      return /^h\d$/.test(tag) ? <p class="heading">{inside}</p> : inside;
  }
}

/** Shows some nodes in a way of its own, and answers undefined for the rest. */
type Special = (node: Node, inside: () => ComponentChild) => ComponentChild;

function show(node: Node, linked: boolean, special?: Special): ComponentChild {
  const { token } = node;
  const inside = () =>
    node.inside.map((one) => show(one, linked || token.type === "link_open", special));
  const own = special?.(node, inside);
  if (own !== undefined) return own;
  switch (token.type) {
    case "text":
      return linked ? textOf(node) : words(textOf(node));
    case "softbreak":
    case "hardbreak":
      return "\n";
    case "hr":
      return <hr />;
    case "code_inline":
      return <code>{textOf(node)}</code>;
    case "image": {
      // Loading it would tell its host what the address holds, so it is only a link.
      const address = attribute(token, "src");
      return linked ? textOf(node) : <Link to={address}>{textOf(node) || address}</Link>;
    }
    case "link_open": {
      const address = attribute(token, "href");
      return <Link to={address}>{textOf(node) ? inside() : address}</Link>;
    }
    default:
      return element(node, inside());
  }
}

export const renderWith = (tokens: Token[], special?: Special) =>
  tree(tokens).map((node) => show(node, false, special));

export const render = (text: string) => renderWith(parser.parse(shield(text), {}));
