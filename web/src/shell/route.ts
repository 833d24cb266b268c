import { signal } from "@preact/signals";

/** The address after `#`. The server serves only `/`, so every route lives here. */
export const route = signal(location.hash.slice(1));

function follow(): void {
  route.value = location.hash.slice(1);
}
addEventListener("hashchange", follow);
addEventListener("popstate", follow);

/** The route's parts. One that cannot be decoded is left as it is, and so names nothing. */
export function routeParts(): string[] {
  const parts = route.value.split("/").slice(1);
  try {
    return parts.map(decodeURIComponent);
  } catch {
    return parts;
  }
}

export function go(path: string): void {
  history.pushState({ fromApp: true }, "", `#${path}`);
  follow();
}

export function replace(path: string): void {
  history.replaceState(history.state, "", `#${path}`);
  follow();
}

export const canGoBack = (): boolean => !!history.state?.fromApp;

/** Back to where the user came from, or up to `parent` when the app was opened right here. */
export function back(parent: string): void {
  if (canGoBack()) history.back();
  else replace(parent);
}
