import { Copy } from "lucide-preact";
import { useRef } from "preact/hooks";
import { t } from "../../../i18n";
import { copy } from "../../../ui/copy";
import { toast } from "../../../ui/Toast";
import { Steady } from "../steady";
import { hasMarkdown, loadMarkdown, renderMarkdown } from "./loading";
import { type Passage, passagesOf } from "./passages";
import { words } from "./words";
import "./text.css";

const ONLY_EMOJI =
  /^(?:\p{Emoji_Presentation}\p{Emoji_Modifier}?|\p{Extended_Pictographic}\uFE0F){1,3}$/u;

export const isOnlyEmoji = (text: string) => ONLY_EMOJI.test(text);

function Code({ text }: { text: string }) {
  const shown = useRef<HTMLPreElement>(null);
  async function copyCode(): Promise<void> {
    const copied = await copy(text, shown.current as Node);
    toast(copied ? t().actions.copied : t().chat.notCopied);
  }
  return (
    <div class="code">
      <button type="button" aria-label={t().chat.copyCode} onClick={copyCode}>
        <Copy size={16} />
      </button>
      <pre ref={shown} dir="ltr">
        {text}
      </pre>
    </div>
  );
}

/** While a long reply streams, only its last paragraph is parsed and drawn again. */
class Paragraph extends Steady<Passage & { markdown: boolean }> {
  render() {
    const { kind, text, markdown } = this.props;
    if (kind === "code") return <Code text={text} />;
    if (kind === "art") {
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it
        <pre class="art wide" dir="ltr" tabIndex={0}>
          {text}
        </pre>
      );
    }
    if (markdown && hasMarkdown(text)) {
      if (renderMarkdown.value) return renderMarkdown.value(text);
      void loadMarkdown();
    }
    return <p>{words(text)}</p>;
  }
}

/** A message's words. Code and drawings are set apart in everyone's; `markdown` adds the rest. */
export function Text({ text, markdown }: { text: string; markdown: boolean }) {
  return (
    <>
      {passagesOf(text).map((passage, index) => (
        <Paragraph key={index} {...passage} markdown={markdown} />
      ))}
    </>
  );
}
