import type { ComponentChildren } from "preact";
import { FACE } from "./shield";

const PROTOCOLS = ["http:", "https:", "mailto:"];
// It ends before Chinese text, and before the punctuation of the sentence around it.
const ADDRESS = /https?:\/\/(?:[\w#$%&+,./:;=?@!~-]|\([\w%-]+\))*(?:[\w/=#-]|\([\w%-]+\))/;
const SPECIAL = new RegExp(`(${ADDRESS.source}|${FACE.source})`, "u");

function safeAddress(address: string): string | undefined {
  try {
    const url = new URL(address);
    return PROTOCOLS.includes(url.protocol) ? url.href : undefined;
  } catch {
    return undefined;
  }
}

/** A link out of the app, or only its words if it leads anywhere else. */
export function Link({ to, children }: { to: string; children: ComponentChildren }) {
  const href = safeAddress(to);
  if (!href) return <>{children}</>;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** Plain text, with addresses as links and kaomoji kept on one line. */
export function words(text: string): ComponentChildren {
  const parts = text.split(SPECIAL);
  if (parts.length === 1) return text;
  // Splitting on a pattern with one group leaves what it caught at the odd places.
  return parts.map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith("http") ? (
      <Link key={index} to={part}>
        {part}
      </Link>
    ) : (
      <span key={index} class="kaomoji">
        {part}
      </span>
    );
  });
}
