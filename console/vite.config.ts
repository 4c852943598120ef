import { defineConfig, type Plugin } from "vite";

/** The console calls the contracts' functions and none of their schemas, so zod can stay out of the bundle. */
const dropUnusedSchemas: Plugin = {
  name: "drop-unused-schemas",
  transform: {
    filter: { id: /\/contracts\/[^/]+\.ts$/ },
    handler: (code) => code.replace(/\bz\.\w+\(/g, "/* @__PURE__ */ $&"),
  },
};

export default defineConfig({
  // Relative, so that the app can be mounted under any path.
  base: "./",
  plugins: [dropUnusedSchemas],
  build: {
    outDir: "../dist/console",
    emptyOutDir: true,
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    reportCompressedSize: false,
    // The first chunk holds React and all three languages, so that a switch needs no request.
    chunkSizeWarningLimit: 600,
    rolldownOptions: {
      // "use client" means nothing outside server rendering.
      onLog: (level, log, report) => log.code !== "MODULE_LEVEL_DIRECTIVE" && report(level, log),
    },
  },
});
