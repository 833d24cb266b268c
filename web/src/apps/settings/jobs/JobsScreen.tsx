import { CircleCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { jobText } from "../../../i18n/jobs";
import { Screen } from "../../../shell/Screen";
import { Button } from "../../../ui/Button";
import { ProblemNotice } from "../../../ui/Notice";
import { Pending, State } from "../../../ui/State";
import { useLoad } from "../../../ui/useLoad";
import { Group } from "../Group";
import { type Job, JobRow } from "./JobRow";
import "./jobs.css";

const STATES = ["failed", "running", "waiting"] as const;

/** A job can change its state between two pages, and must show once. */
async function load(pages: number) {
  const jobs = new Map<string, Job>();
  let cursor: string | null | undefined;
  for (let left = pages; left > 0 && cursor !== null; left--) {
    const page = await answer(api.GET("/api/jobs", { params: { query: { cursor } } }));
    for (const job of page.items) jobs.set(job.id, job);
    cursor = page.next;
  }
  return { jobs: [...jobs.values()], hasMore: !!cursor };
}

export function JobsScreen() {
  const text = jobText();
  const [pages, setPages] = useState(1);
  const { data, problem, reload } = useLoad(
    () => load(pages),
    () => true,
  );
  function showMore(): void {
    setPages(pages + 1);
    reload();
  }
  return (
    <Screen title={text.title} parent="/settings">
      {data ? <ProblemNotice problem={problem} /> : <Pending problem={problem} retry={reload} />}
      {data?.jobs.length === 0 && (
        <State picture={<CircleCheck size={32} />} title={text.empty} text={text.emptyText} />
      )}
      {STATES.map((state) => {
        const jobs = data?.jobs.filter((job) => job.state === state) ?? [];
        return (
          jobs.length > 0 && (
            <Group key={state} title={text[state]}>
              <ul class="rows job-rows">
                {jobs.map((job) => (
                  <JobRow key={job.id} job={job} onChange={reload} />
                ))}
              </ul>
            </Group>
          )
        );
      })}
      {data?.hasMore && <Button onClick={showMore}>{text.more}</Button>}
    </Screen>
  );
}
