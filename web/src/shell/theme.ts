import { effect, signal } from "@preact/signals";
import { read, write } from "./device";

export type Theme = "system" | "light" | "dark";

export const theme = signal(read<Theme>("theme") ?? "system");

export function chooseTheme(choice: Theme): void {
  theme.value = choice;
  write("theme", choice);
}

function tintBrowserBar(): void {
  const colour = getComputedStyle(document.body).backgroundColor;
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colour);
}

export function followTheme(): void {
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
    tintBrowserBar();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", tintBrowserBar);
}
