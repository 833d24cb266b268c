import { answer, api } from "../../../api/client";
import { Problem } from "../../../api/problem";
import type { Decided } from "../../../api/types";
import { t } from "../../../i18n";
import { Sheet } from "../../../ui/Sheet";
import { Pending } from "../../../ui/State";
import { useFresh } from "../../../ui/useFresh";
import { useLoad } from "../../../ui/useLoad";
import { FOLDERS } from "../../memory/paths";
import { ThingLine } from "../../memory/ThingLine";
import { Group } from "./Group";

const DECISIONS = ["add", "update", "delete", "none"] as const;

/** "Remember this": stores what a message says, and shows what that came to. */
export function RememberSheet(props: { slug: string; id: string; onClose: () => void }) {
  const { slug, id } = props;
  const { data, problem, reload } = useLoad(() => {
    const params = { path: { slug, id } };
    return answer(api.POST("/api/companions/{slug}/messages/{id}/remember", { params }));
  });
  const text = t().actions;
  return (
    <Sheet title={text.remember} onClose={props.onClose}>
      {data ? (
        <Stored slug={slug} decided={data.items} />
      ) : (
        <Pending problem={problem} retry={reload} title={text.notRemembered} />
      )}
    </Sheet>
  );
}

/** Reads it again, since asking to remember again would bring back what was removed meanwhile. */
async function asItIsNow(slug: string, { decision, thing }: Decided): Promise<Decided[]> {
  const path = `/api/companions/{slug}/${FOLDERS[thing.kind]}/{id}` as const;
  try {
    const story = await answer(api.GET(path, { params: { path: { slug, id: thing.id } } }));
    return story.thing.trashed ? [] : [{ decision, thing: story.thing }];
  } catch (error) {
    if (error instanceof Problem && [404, 410].includes(error.status)) return [];
    throw error;
  }
}

function Stored({ slug, decided }: { slug: string; decided: Decided[] }) {
  const text = t().actions;
  const { data, problem, reload } = useFresh(slug, async () =>
    (await Promise.all(decided.map((one) => asItIsNow(slug, one)))).flat(),
  );
  if (!data) return <Pending problem={problem} retry={reload} />;
  return (
    <div class="stack" role="status">
      {DECISIONS.map((decision) => (
        <Group key={decision} title={text.decisions[decision]}>
          {data
            .filter((one) => one.decision === decision)
            .map(({ thing }) => (
              <ThingLine key={thing.id} slug={slug} thing={thing} />
            ))}
        </Group>
      ))}
      <p class="hint aside">{data.length > 0 ? text.tapToCorrect : text.nothingStored}</p>
    </div>
  );
}
