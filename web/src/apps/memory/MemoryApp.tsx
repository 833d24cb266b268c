import type { FunctionComponent } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Companion } from "../../api/types";
import { Redirect } from "../../shell/Redirect";
import type { SignedIn } from "../../shell/signedIn";
import { callsTo } from "./calls";
import { MemoryContext } from "./context";
import { ForgetScreen } from "./erasing/ForgetScreen";
import { TrashScreen } from "./erasing/TrashScreen";
import { CoreScreen } from "./facts/CoreScreen";
import { Layer } from "./Layer";
import { folderNamed, memoryPath } from "./paths";
import { ReflectionScreen } from "./ReflectionScreen";
import { ChangesScreen } from "./review/ChangesScreen";
import { InboxScreen } from "./review/InboxScreen";
import { SearchScreen } from "./SearchScreen";
import { StoryScreen } from "./story/StoryScreen";
import { isTab, Tabs } from "./Tabs";
import "./memory.css";

const SCREENS = new Map<string, FunctionComponent>([
  ["core", CoreScreen],
  ["search", SearchScreen],
  ["inbox", InboxScreen],
  ["changes", ChangesScreen],
  ["reflection", ReflectionScreen],
  ["forget", ForgetScreen],
  ["trash", TrashScreen],
]);

interface Props {
  signedIn: SignedIn;
  companion: Companion;
  path: string[];
}

export function MemoryApp({ signedIn, companion, path }: Props) {
  const { slug } = companion;
  const calls = useMemo(() => callsTo(slug), [slug]);
  const memory = useMemo(
    () => ({ signedIn, slug, companion: { ...companion, name: plainName(companion) }, calls }),
    [companion],
  );
  const [page = "", id] = path;
  const folder = folderNamed(page);
  const story = folder && id && <StoryScreen key={id} folder={folder} id={id} />;
  const beneath = useRef<string>(undefined);
  if (!story) beneath.current = page;
  return (
    <MemoryContext.Provider value={memory}>
      {beneath.current !== undefined && (
        <Layer covered={!!story}>
          <NamedScreen slug={slug} page={beneath.current} />
        </Layer>
      )}
      {story}
    </MemoryContext.Provider>
  );
}

/** Here every screen labels the sample, and "Juniper (sample)’s diary" would read badly. */
const plainName = ({ name, is_sample }: Companion) =>
  is_sample ? name.replace(/(?!^)\s*[(（].*[)）]$/, "") : name;

function NamedScreen({ slug, page }: { slug: string; page: string }) {
  if (isTab(page)) return <Tabs tab={page} />;
  const Screen = SCREENS.get(page);
  return Screen ? <Screen /> : <Redirect to={memoryPath(slug)} />;
}
