import { Text } from "@codemirror/state";
import { Link2Off } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { formatMoment } from "../../../i18n/format";
import { notesText, titleOf } from "../../../i18n/notes";
import { useUnfolded } from "../../../shell/viewport";
import { Pending, State } from "../../../ui/State";
import { useLoad } from "../../../ui/useLoad";
import { Preview } from "./Preview";
import "../page/paper.css";

/** What anyone with the link sees, signed in or not. */
export function SharedPage({ token }: { token: string }) {
  const text = notesText().shared;
  const { data, problem, reload } = useLoad(() =>
    answer(api.GET("/api/shared/{token}", { params: { path: { token } } })),
  );
  const doc = useMemo(() => Text.of((data?.markdown ?? "").split(/\r?\n/)), [data]);
  useUnfolded();
  useEffect(() => {
    if (data) document.title = titleOf(data);
  }, [data]);
  if (problem?.status === 404) {
    return <State picture={<Link2Off size={32} />} title={text.gone} text={text.goneText} />;
  }
  if (!data) return <Pending problem={problem} retry={reload} />;
  return (
    <main class="screen">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it */}
      <div class="page paper" tabIndex={0}>
        <header>
          <h1 class="page-title">{titleOf(data)}</h1>
          <p class="hint">{text.about(formatMoment(new Date(data.updated_at)))}</p>
        </header>
        <Preview doc={doc} />
      </div>
    </main>
  );
}
