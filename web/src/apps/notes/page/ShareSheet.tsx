import { Check, Copy } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { Problem } from "../../../api/problem";
import { formatMoment } from "../../../i18n/format";
import { notesText } from "../../../i18n/notes";
import { Button } from "../../../ui/Button";
import { copy } from "../../../ui/copy";
import { Notice } from "../../../ui/Notice";
import { Sheet } from "../../../ui/Sheet";
import { Pending } from "../../../ui/State";
import { useAction } from "../../../ui/useAction";
import { useLoad } from "../../../ui/useLoad";
import { ofPage, readPage } from "../calls";
import { Failure } from "../Failure";

const ONLY_HERE = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function ShareSheet({ id, onClose }: { id: string; onClose: () => void }) {
  const text = notesText().sharing;
  const { data, problem, reload } = useLoad(() => readPage(id));
  const [link, setLink] = useState<string>();
  const shown = useRef<HTMLElement>(null);
  const copying = useAction(async () => {
    if (!(await copy(link ?? "", shown.current as Node))) throw new Problem("not_copied");
  });
  const change = useAction(async (shared: boolean) => {
    if (shared) {
      const { path } = await answer(api.POST("/api/pages/{id}/share", ofPage(id)));
      setLink(location.origin + path);
    } else {
      await answer(api.DELETE("/api/pages/{id}/share", ofPage(id)));
      setLink(undefined);
    }
    copying.reset();
    reload();
  });
  const since = data?.shared_at;
  return (
    <Sheet title={text.title} onClose={onClose}>
      {!data && <Pending problem={problem} retry={reload} />}
      {data && (
        <div class="stack">
          <p class="aside">{text.about}</p>
          {link && (
            <code ref={shown} class="share-link">
              {link}
            </code>
          )}
          {link && <p class="hint aside">{text.once}</p>}
          {link && ONLY_HERE.test(location.hostname) && <Notice>{text.onlyHere}</Notice>}
          {!link && since && <Notice>{text.since(formatMoment(new Date(since)))}</Notice>}
          <Failure problem={change.problem ?? copying.problem} />
          <div class="buttons">
            {(link || since) && (
              <Button danger disabled={change.busy} onClick={() => change.run(false)}>
                {text.revoke}
              </Button>
            )}
            {link ? (
              <Button primary onClick={copying.run}>
                {copying.done ? <Check size={18} /> : <Copy size={18} />}
                <span aria-live="polite">{copying.done ? text.copied : text.copy}</span>
              </Button>
            ) : (
              <Button primary busy={change.busy} onClick={() => change.run(true)}>
                {since ? text.replace : text.make}
              </Button>
            )}
          </div>
        </div>
      )}
    </Sheet>
  );
}
