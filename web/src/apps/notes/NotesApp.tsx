import { NotebookPen } from "lucide-preact";
import { notesText } from "../../i18n/notes";
import { Redirect } from "../../shell/Redirect";
import type { SignedIn } from "../../shell/signedIn";
import { useUnfolded, wide } from "../../shell/viewport";
import { classes } from "../../ui/classes";
import { State } from "../../ui/State";
import { NotesContext, useTree } from "./context";
import { PageScreen } from "./page/PageScreen";
import { TrashScreen } from "./TrashScreen";
import { PageList } from "./tree/PageList";
import "./notes.css";

/** The tree and a page: one at a time, or side by side where there is room. */
export function NotesApp({ signedIn, path }: { signedIn: SignedIn; path: string[] }) {
  const [screen = "", id, heading] = path;
  useUnfolded();
  const content =
    screen === "page" && id ? (
      <PageScreen key={id} id={id} heading={heading} />
    ) : (
      screen && (screen === "trash" ? <TrashScreen /> : <Redirect to="/notes" />)
    );
  return (
    <NotesContext.Provider value={signedIn}>
      <div class={classes("panes notes", { beside: wide.value, covered: content })}>
        <PageList current={id} beside={wide.value} />
        {(content || wide.value) && <div class="pane">{content || <NoPageChosen />}</div>}
      </div>
    </NotesContext.Provider>
  );
}

function NoPageChosen() {
  const hasPages = !!useTree().pages.value?.size;
  return (
    <main class="screen background-wash">
      {hasPages && <State picture={<NotebookPen size={32} />} {...notesText().list.pick} />}
    </main>
  );
}
