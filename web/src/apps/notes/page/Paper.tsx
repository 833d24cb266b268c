import { signal } from "@preact/signals";
import { BookOpen, Ellipsis, PenLine, Sparkles } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { notesText, titleOf } from "../../../i18n/notes";
import { read, write } from "../../../shell/device";
import { lazyOverlay } from "../../../shell/lazy";
import { go, routeParts } from "../../../shell/route";
import { BackButton, Title } from "../../../shell/Screen";
import { wide } from "../../../shell/viewport";
import { useLoad } from "../../../ui/useLoad";
import { readLinks } from "../calls";
import { orToast, startPage, useEvents, useTree } from "../context";
import { Editor } from "../editor/editor";
import { Toolbar } from "../editor/Toolbar";
import { pagePath } from "../notes";
import { PageActions } from "../preview/markup";
import { Preview } from "../preview/Preview";
import { lineOf } from "../preview/portions";
import type { OpenPage } from "../saving/openPage";
import type { Target } from "../wikiLink";
import { AgentWaits } from "./AgentWaits";
import { Notices, SaveState } from "./Notices";
import { PageMenu } from "./PageMenu";
import { Related } from "./Related";
import { TitleField } from "./TitleField";
import "./page.css";

const AiPanel = lazyOverlay(() => import("../ai/AiPanel").then((file) => file.AiPanel));

const READING = "notes-reading";
/** The panel stays open from one page to the next. */
const asking = signal(false);

/** An open page, to write in or to read. */
export function Paper({ page, heading }: { page: OpenPage; heading?: string }) {
  const text = notesText().page;
  const tree = useTree();
  const [reading, setReading] = useState(() => !!read(READING) && page.text.peek().length > 0);
  const [hasMenu, setMenu] = useState(false);
  const [place, setPlace] = useState<{ line: number }>();
  const links = useLoad(() => readLinks(page.id));
  const editor = useMemo(() => new Editor(page, tree, follow), []);
  const host = useRef<HTMLDivElement>(null);
  const ask = (is: boolean) => {
    asking.value = is;
  };

  useLayoutEffect(() => {
    host.current?.append(editor.view.dom);
    return () => {
      editor.close();
      if (routeParts()[1] !== "page") ask(false);
    };
  }, []);
  useEffect(() => {
    if (heading) show(heading);
  }, [heading]);
  useEffect(() => place && (reading ? undefined : editor.showLine(place.line)), [place]);
  useEvents((event) => {
    // While one types, each save would have the server read the page for links that are not shown.
    const isShown = event.type === "page" && (reading || event.page.id !== page.id);
    if (isShown || event.type === "pages") links.reload();
  });

  function show(words: string): void {
    const line = lineOf(editor.view.state.doc, words);
    if (line) setPlace({ line });
  }
  function follow(target: Target) {
    if (!target.page) return show(target.heading ?? "");
    void orToast(
      page.save().then(async () => {
        const found = (await readLinks(page.id)).links.find((one) => one.target === target.page);
        if (found?.page) return go(pagePath(found.page.id, target.heading));
        await startPage(tree, tree.get(page.id)?.parent ?? null, target.page.split("/").at(-1));
      }),
    );
  }
  function turn(toReading: boolean): void {
    write(READING, toReading);
    setReading(toReading);
    setPlace(undefined);
    if (toReading) void page.finish().then(links.reload);
  }
  const actions = useMemo(() => {
    const missing = links.data?.links.filter((link) => !link.page).map((link) => link.target);
    return { follow, tick: (line: number) => editor.tick(line), missing: new Set(missing) };
  }, [links.data]);

  return (
    <div class="page-panes">
      <main class="screen">
        <header class="bar page-bar">
          {!wide.value && <BackButton parent="/notes" />}
          <div class="page-state">
            <Title>{titleOf({ title: page.title.value })}</Title>
            <SaveState page={page} />
          </div>
          <button
            type="button"
            class="icon-button"
            aria-label={text.ai}
            aria-pressed={asking.value}
            onClick={() => ask(!asking.value)}
          >
            <Sparkles size={21} />
          </button>
          <button
            type="button"
            class="icon-button"
            aria-label={reading ? text.write : text.read}
            onClick={() => turn(!reading)}
          >
            {reading ? <PenLine size={21} /> : <BookOpen size={21} />}
          </button>
          <button
            type="button"
            class="icon-button"
            aria-label={text.actions}
            onClick={() => setMenu(true)}
          >
            <Ellipsis size={22} />
          </button>
        </header>
        <Notices page={page}>
          {!asking.value && <AgentWaits page={page.id} onOpen={() => ask(true)} />}
        </Notices>
        <div class="page paper">
          <TitleField page={page} onEnter={() => editor.view.focus()} />
          <div ref={host} class="editor" hidden={reading} />
          {reading && (
            <PageActions.Provider value={actions}>
              <Preview doc={editor.state.value.doc} place={place} />
            </PageActions.Provider>
          )}
          <Related id={page.id} links={links.data} />
        </div>
        {!reading && <Toolbar editor={editor} />}
        {hasMenu && <PageMenu id={page.id} onClose={() => setMenu(false)} />}
      </main>
      {asking.value && (
        <AiPanel
          page={page}
          editor={reading ? undefined : editor}
          onClose={() => ask(false)}
          onMissing={() => ask(false)}
        />
      )}
    </div>
  );
}
