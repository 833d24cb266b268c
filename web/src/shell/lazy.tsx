import type { ComponentType } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { disconnected } from "../api/events";
import { Problem } from "../api/problem";
import { explain, t } from "../i18n";
import { Pending } from "../ui/State";
import { toast } from "../ui/Toast";
import { checkVersion, takeNewVersion } from "./pwa/version";

const PROBE_MS = 3000;
const IDLE_MS = 1000;

type Load<Props> = () => Promise<ComponentType<Props>>;

interface Code<Props> {
  load: Load<Props>;
  Loaded?: ComponentType<Props>;
}

const serverAnswers = () =>
  fetch("/", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) }).then(
    (page) => page.ok,
    () => false,
  );

/** Browsers remember a failed import until a reload, so none is begun that is bound to fail. */
export function whenReachable<Part>(load: () => Promise<Part>): () => Promise<Part> {
  let part: Part | undefined;
  return async () => {
    if (part) return part;
    const cutOff = !navigator.onLine || disconnected.peek();
    if (cutOff && !navigator.serviceWorker?.controller && !(await serverAnswers())) {
      throw new Problem("no_answer");
    }
    part = await load();
    return part;
  };
}

/** The component once it is there. Each time that it is shown without it, it is asked for anew. */
function useCode<Props>(code: Code<Props>, onFailure: (error: unknown) => void) {
  const [, setReady] = useState(false);
  useLayoutEffect(() => {
    let wanted = true;
    async function fetchCode(): Promise<void> {
      try {
        code.Loaded = await code.load();
        setReady(true);
      } catch (error) {
        // After an upgrade the old version's files are gone.
        if (!(error instanceof Problem)) await checkVersion();
        if (wanted && (error instanceof Problem || !takeNewVersion())) onFailure(error);
      }
    }
    if (!code.Loaded) void fetchCode();
    return () => {
      wanted = false;
    };
  }, []);
  return code.Loaded;
}

const reload = () => location.reload();

/**
 * A screen whose code is fetched when it is first shown:
 * `const Setup = lazy(() => import("./Setup").then((file) => file.Setup))`.
 */
export function lazy<Props extends object>(load: Load<Props>) {
  const code = { load };
  return function Lazy(props: Props) {
    const [problem, setProblem] = useState<Problem>();
    const Loaded = useCode(code, () => setProblem(new Problem("no_answer")));
    return Loaded ? <Loaded {...props} /> : <Pending problem={problem} retry={reload} />;
  };
}

const overlays: (() => Promise<unknown>)[] = [];

/** The same for a sheet or the like. If it cannot be had, a toast says so and `onMissing` shuts it. */
export function lazyOverlay<Props extends object>(load: Load<Props>) {
  const code: Code<Props> = { load: whenReachable(load) };
  overlays.push(async () => {
    code.Loaded = await code.load();
  });
  return function LazyOverlay(props: Props & { onMissing: () => void }) {
    const Loaded = useCode(code, (error) => {
      if (error instanceof Problem) toast(explain(error));
      else toast(t().common.loadFailed, { label: t().common.tryAgain, run: reload });
      props.onMissing();
    });
    return Loaded ? <Loaded {...props} /> : null;
  };
}

/** Fetches every overlay, and `also`, in an idle moment, so that they outlast the connection. */
export function useOverlaysAhead(ready: boolean, also: () => Promise<unknown>): void {
  const due = ready && !disconnected.value;
  useEffect(() => {
    if (!due) return;
    const fetchAll = () => void Promise.allSettled([...overlays, also].map((load) => load()));
    // Safari has no idle callbacks.
    if (!window.requestIdleCallback) {
      const timer = setTimeout(fetchAll, IDLE_MS);
      return () => clearTimeout(timer);
    }
    const request = requestIdleCallback(fetchAll, { timeout: IDLE_MS });
    return () => cancelIdleCallback(request);
  }, [due]);
}
