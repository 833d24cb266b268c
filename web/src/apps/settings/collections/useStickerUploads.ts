import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { asProblem, type Problem } from "../../../api/problem";
import { collectionText } from "../../../i18n/collections";
import { loadStickers } from "../../../shell/look";
import { toast } from "../../../ui/Toast";
import { inOwnWords } from "../pictures/refusals";

interface Batch {
  total: number;
  done: number;
  failures: { place: number; file: string; problem: Problem }[];
}

const NONE: Batch = { total: 0, done: 0, failures: [] };

function send(file: File) {
  const name = file.name.replace(/\.[^.]*$/, "").replaceAll("_", " ");
  return answer(
    api.POST("/api/stickers", {
      params: { query: { name } },
      body: "",
      bodySerializer: () => file,
      headers: { "Content-Type": "application/octet-stream" },
    }),
  ).catch(inOwnWords);
}

/** Uploads one file at a time, which keeps their order. A failure does not stop the rest. */
export function useStickerUploads() {
  const batch = useSignal(NONE);
  const queue = useRef(Promise.resolve());
  const left = useRef(false);
  useEffect(
    () => () => {
      left.current = true;
    },
    [],
  );

  async function uploadOne(file: File): Promise<void> {
    const problem = await send(file).then(() => undefined, asProblem);
    const { total, done, failures } = batch.value;
    const failed = problem ? [{ place: done, file: file.name, problem }] : [];
    batch.value = { total, done: done + 1, failures: [...failures, ...failed] };
    if (problem && left.current) toast(collectionText().stickers.someFailed);
    if (done + 1 === total) loadStickers();
  }
  function add(files: File[]): void {
    const going = batch.value.done < batch.value.total ? batch.value : NONE;
    batch.value = { ...going, total: going.total + files.length };
    for (const file of files) queue.current = queue.current.then(() => uploadOne(file));
  }
  return { ...batch.value, add };
}
