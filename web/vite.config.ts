import { defineConfig } from "vite";
import { earlyScript, serviceWorker } from "./scripts/plugins.mjs";

export default defineConfig({
  plugins: [earlyScript(), serviceWorker()],
  build: {
    outDir: "../src/dianji/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
    target: ["chrome108", "firefox115", "safari16"],
  },
});
