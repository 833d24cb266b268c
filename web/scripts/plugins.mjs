// The two scripts that are not part of the bundle.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

// A checkout on Windows must build the same bytes.
const source = (path) =>
  readFileSync(new URL(`../src/shell/${path}`, import.meta.url), "utf8").replaceAll("\r\n", "\n");
const digest = (text) => createHash("sha256").update(text).digest("hex").slice(0, 12);

/** A classic script in the head, since the CSP allows none inline and a module comes too late. */
export function earlyScript() {
  const code = source("early.js");
  const fileName = `assets/early-${digest(code)}.js`;
  return {
    name: "early-script",
    apply: "build",
    buildStart() {
      this.emitFile({ type: "asset", fileName, source: code });
    },
    transformIndexHtml: () => [
      { tag: "script", attrs: { src: `/${fileName}` }, injectTo: "head-prepend" },
    ],
  };
}

/** Lists every built file for the service worker, whose version depends on nothing but these. */
export function serviceWorker() {
  return {
    name: "service-worker",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
        const files = ["/", ...assets.sort().map((name) => `/${name}`)];
        const version = digest(files.join() + bundle["index.html"].source);
        const head = `const VERSION = "${version}";\nconst FILES = ${JSON.stringify(files, null, 2)};\n\n`;
        this.emitFile({ type: "asset", fileName: "sw.js", source: head + source("pwa/worker.js") });
      },
    },
  };
}
