/** `[[Page#Heading|shown text]]`, as the server reads it. */
export const WIKI_LINK = /\[\[([^[\]\n]{1,1200})\]\]/;

export interface Target {
  /** Empty for a heading of the same page. */
  page: string;
  heading?: string;
}

export function targetOf(address: string): Target {
  const [page = "", ...headings] = address.split("#");
  return { page: page.trim().replace(/\.(md|markdown)$/i, ""), heading: headings.at(-1)?.trim() };
}

export function readWikiLink(inside: string): Target & { label: string } {
  const [address = "", ...label] = inside.split(/\\?\|/);
  const words = label.join("|") || address.split("#").filter(Boolean).join(" › ");
  return { ...targetOf(address), label: words };
}

export const canBeLinked = (title: string) => title !== "" && !/[[\]|#\\]/.test(title);
