import { useEffect, useRef } from "preact/hooks";
import { useLoad } from "../../../ui/useLoad";

/** Loads again whenever one of `inputs` changes. A companion is one: each edit replaces it. */
export function useLatest<T>(load: () => Promise<T>, inputs: unknown[]) {
  const loading = useLoad(load);
  const mounted = useRef(false);
  useEffect(() => {
    if (mounted.current) loading.reload();
    mounted.current = true;
  }, inputs);
  return loading;
}
