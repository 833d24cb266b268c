import { FileX2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { asProblem, type Problem } from "../../../api/problem";
import { t } from "../../../i18n";
import { notesText } from "../../../i18n/notes";
import { go } from "../../../shell/route";
import { Screen } from "../../../shell/Screen";
import { Button } from "../../../ui/Button";
import { Pending, State } from "../../../ui/State";
import { useSignedIn } from "../context";
import { deskOf } from "../saving/desk";
import type { OpenPage } from "../saving/openPage";
import { Paper } from "./Paper";

export function PageScreen({ id, heading }: { id: string; heading?: string }) {
  const text = notesText();
  const desk = deskOf(useSignedIn().notes);
  const [{ page, problem }, setState] = useState<{ page?: OpenPage; problem?: Problem }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    const opening = desk.open(id).then(
      (page) => ({ page }),
      (error) => ({ page: undefined, problem: asProblem(error) }),
    );
    void opening.then(setState);
    return () => void opening.then(({ page }) => page && desk.leave(page));
  }, [round]);

  if (page && page.gone.value !== "erased") return <Paper page={page} heading={heading} />;
  return (
    <Screen title={t().shell.notes} parent="/notes">
      {page || problem?.status === 404 ? (
        <State picture={<FileX2 size={32} />} title={text.page.gone} text={text.page.goneText}>
          <Button onClick={() => go("/notes/trash")}>{text.trash.title}</Button>
        </State>
      ) : (
        <Pending problem={problem} retry={() => setRound(round + 1)} />
      )}
    </Screen>
  );
}
