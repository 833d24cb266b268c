import { effect } from "@preact/signals";
import { known, look, THEMES } from "./look";

function tintBrowserBar(): void {
  const colour = getComputedStyle(document.body).backgroundColor;
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colour);
}

/** Dresses the page in the look. `early.js` has done the same before the first paint. */
export function followTheme(): void {
  const { classList, dataset } = document.documentElement;
  effect(() => {
    const { scheme, theme, text_size } = look.value;
    classList.remove(...[...classList].filter((name) => name.startsWith("theme-")));
    classList.add(`theme-${known(THEMES, theme)}`);
    dataset.theme = scheme;
    dataset.textSize = String(text_size);
    tintBrowserBar();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", tintBrowserBar);
}
