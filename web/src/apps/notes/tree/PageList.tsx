import { Ellipsis, FolderInput, FolderOutput, NotebookPen, SquarePen, Trash2 } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../../../i18n";
import { notesText } from "../../../i18n/notes";
import { go } from "../../../shell/route";
import { BackButton, Title } from "../../../shell/Screen";
import { Button } from "../../../ui/Button";
import { Row, RowIcon } from "../../../ui/Row";
import { SearchBox } from "../../../ui/SearchBox";
import { Sheet } from "../../../ui/Sheet";
import { Pending, State } from "../../../ui/State";
import { useAction } from "../../../ui/useAction";
import { hasRealKeyboard } from "../../chat/composer/keyboard";
import { DownloadRow } from "../../settings/export/DownloadRow";
import { changePage, type PageLine } from "../calls";
import { orToast, startPage, useTree } from "../context";
import { pagePath } from "../notes";
import { PageMenu } from "../page/PageMenu";
import { Results } from "./Results";
import { TreeList, toggled } from "./TreeList";

const IMPORT = "/settings/import";

/** The notebook: a search box over the tree. `beside` says that a page has the other pane. */
export function PageList({ current, beside }: { current?: string; beside: boolean }) {
  const text = notesText().list;
  const tree = useTree();
  const [q, setQ] = useState("");
  const [menu, setMenu] = useState<PageLine | "notebook">();
  const adding = useAction(() => orToast(startPage(tree, null)));
  const pages = tree.pages.value;
  const unfolded = tree.unfolded.value;
  const rows = useMemo(() => tree.rows(unfolded), [pages, unfolded]);
  const open = tree.get(current ?? null);
  useEffect(() => open && tree.reveal(open), [open?.id, open?.parent]);

  function pick(page: PageLine): void {
    const isOnlyAFolder = page.is_folder && page.size === 0 && tree.within(page.id).length > 0;
    if (isOnlyAFolder) tree.setUnfolded(toggled(unfolded, page.id));
    else go(pagePath(page.id));
  }
  function drop(id: string, into: PageLine): void {
    if (!tree.canMove(id, into)) return;
    void orToast(changePage(id, { parent: into.id }).then((moved) => tree.reveal(moved)));
  }
  const Frame = beside ? "nav" : "main";
  return (
    <Frame class="screen page-list" aria-label={t().shell.notes}>
      <header class="bar">
        <BackButton parent="/" />
        {beside ? <h2 class="bar-title">{t().shell.notes}</h2> : <Title>{t().shell.notes}</Title>}
        <button
          type="button"
          class="icon-button"
          aria-label={text.more}
          onClick={() => setMenu("notebook")}
        >
          <Ellipsis size={22} />
        </button>
        <button
          type="button"
          class="icon-button accent"
          aria-label={text.newPage}
          disabled={adding.busy}
          onClick={adding.run}
        >
          <SquarePen size={22} />
        </button>
      </header>
      {!pages && <Pending problem={tree.problem.value} retry={tree.load} />}
      {pages?.size === 0 && (
        <State picture={<NotebookPen size={32} />} title={text.empty} text={text.emptyText}>
          <div class="stack tight">
            <Button primary busy={adding.busy} onClick={adding.run}>
              {text.first}
            </Button>
            <Button onClick={() => go(IMPORT)}>{text.bringIn}</Button>
          </div>
        </State>
      )}
      {!!pages?.size && (
        <>
          <SearchBox label={text.search} onSearch={setQ} waits />
          {q ? (
            <Results key={q} q={q} />
          ) : (
            <TreeList
              rows={rows}
              unfolded={unfolded}
              current={current}
              onUnfold={(ids) => tree.setUnfolded(ids)}
              onPick={pick}
              onMenu={setMenu}
              onDrop={hasRealKeyboard() ? drop : undefined}
            />
          )}
        </>
      )}
      {menu === "notebook" ? (
        <NotebookMenu onClose={() => setMenu(undefined)} />
      ) : (
        menu && <PageMenu id={menu.id} onClose={() => setMenu(undefined)} />
      )}
    </Frame>
  );
}

function NotebookMenu({ onClose }: { onClose: () => void }) {
  const text = notesText().list;
  const leadsTo = (path: string) => () => {
    onClose();
    go(path);
  };
  return (
    <Sheet title={t().shell.notes} onClose={onClose}>
      <div class="rows">
        <Row
          picture={<RowIcon icon={FolderInput} />}
          title={text.bringIn}
          detail={text.bringInText}
          onClick={leadsTo(IMPORT)}
        />
        <DownloadRow
          address="/api/export/notes"
          icon={FolderOutput}
          title={text.takeOut}
          detail={text.takeOutText}
        />
        <Row
          picture={<RowIcon icon={Trash2} />}
          title={notesText().trash.title}
          onClick={leadsTo("/notes/trash")}
        />
      </div>
    </Sheet>
  );
}
