import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the app can be mounted under any path.
  base: "./",
  build: {
    outDir: "../dist/console",
    emptyOutDir: true,
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    reportCompressedSize: false,
    rolldownOptions: {
      // The console uses the contracts' functions and none of their schemas. zod would also probe for eval.
      treeshake: { manualPureFunctions: ["z"] },
      // "use client" means nothing outside server rendering.
      onLog: (level, log, report) => log.code !== "MODULE_LEVEL_DIRECTIVE" && report(level, log),
    },
  },
});
