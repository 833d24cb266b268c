import { useEffect, useState } from "preact/hooks";
import { changesOf } from "../../api/changes";
import { answer, api, ofCompanion } from "../../api/client";
import { asProblem } from "../../api/problem";
import type { Companion } from "../../api/types";

// Reflection and imports send events in bursts.
const PAUSE_MS = 150;

/** How many candidates wait for review in each companion's memory, by slug. */
export function useInboxes(companions: Companion[]): Map<string, number> {
  const [counts, setCounts] = useState(new Map<string, number>());
  const changes = companions.map(({ slug }) => `${slug} ${changesOf(slug).value}`).join();
  useEffect(() => {
    let current = true;
    const load = async ({ slug }: Companion) => {
      const overview = await answer(api.GET("/api/companions/{slug}/memory", ofCompanion(slug)));
      return [slug, overview.inbox] as const;
    };
    const timer = setTimeout(() => {
      Promise.all(companions.map(load)).then(
        (all) => current && setCounts(new Map(all)),
        asProblem,
      );
    }, PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [changes]);
  return counts;
}
