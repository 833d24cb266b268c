import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../src/dianji/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
    target: ["chrome108", "firefox115", "safari16"],
  },
});
