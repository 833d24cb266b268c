import createClient from "openapi-fetch";
import { Problem } from "./problem";
import type { paths } from "./schema";

export const api = createClient<paths>();

export const ofCompanion = (slug: string) => ({ params: { path: { slug } } });

export function onUnauthorized(listener: () => void): void {
  api.use({
    onResponse({ response }) {
      if (response.status === 401) listener();
    },
  });
}

/** The answer's body; throws a `Problem` for every kind of failure. */
export async function answer<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call.catch(() => {
    throw new Problem("no_answer");
  });
  if (response.ok) return data as T;
  // A reverse proxy's error page is not problem details.
  const { code = "no_answer", detail } = Object(error) as { code?: string; detail?: string };
  const retryAfter = Number(response.headers.get("Retry-After")) || 0;
  throw new Problem(code, detail, response.status, retryAfter);
}
