import { answer, api } from "../../../api/client";
import { Problem } from "../../../api/problem";
import type { components } from "../../../api/schema";

type Schemas = components["schemas"];

export type Upload = Schemas["UploadView"];
export type Preview = Schemas["Preview"];
export type Imported = Schemas["Imported"];
export type Question = Schemas["Question"];
export type Answers = Upload["answers"];
export type PastImport = Schemas["PastImport"];

const named = (id: string) => ({ params: { path: { id } } });

export const isBusy = ({ state }: Upload) => state === "reading" || state === "importing";

export const uploads = {
  latest: async () => (await answer(api.GET("/api/imports/uploads"))).items[0] ?? null,
  read: (id: string) => answer(api.GET("/api/imports/uploads/{id}", named(id))),
  preview: (id: string, body: Answers) =>
    answer(api.POST("/api/imports/uploads/{id}/preview", { ...named(id), body })),
  run: (id: string, answers: Answers) => {
    const body = { ...answers, dry_run: false };
    return answer(api.POST("/api/imports/uploads/{id}/run", { ...named(id), body }));
  },
  drop: (id: string) => answer(api.DELETE("/api/imports/uploads/{id}", named(id))),
};

export const pastImports = () => answer(api.GET("/api/imports"));

export const undoImport = (id: string) => answer(api.DELETE("/api/imports/{id}", named(id)));

/** Not by `fetch`, which cannot tell how much has been sent. */
export function send(file: File, onSent: (bytes: number) => void, signal: AbortSignal) {
  return new Promise<Upload>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/api/imports/uploads");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => onSent(Math.min(loaded, file.size));
    request.onloadend = () => {
      const { status, response } = request;
      if (status === 201) return resolve(response);
      // A reverse proxy has its own limit, and its own error page.
      const { code = status === 413 ? "proxy_limit" : "no_answer", detail } = Object(response);
      reject(new Problem(code, detail, status));
    };
    signal.addEventListener("abort", () => request.abort());
    const form = new FormData();
    form.append("file", file);
    request.send(form);
  });
}
