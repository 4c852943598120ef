import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** Suites that need more than Node. Each lives in `test/wide/<name>` and runs as `npm run test:<name>`. */
const WIDE_SUITES = ["model", "browser", "interop", "postgres", "package", "drill", "processes"];

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: { "plenum-agents/testing": source("model/scripted-model.ts"), "plenum-agents": source("index.ts") },
  },
  test: {
    // Many tests wait on a child process, so none of the cores need be kept free.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
    setupFiles: ["test/support/isolate-file.ts"],
    projects: [
      {
        extends: true,
        // Test files share a process, so that each library loads once. The setup file keeps them apart.
        test: { name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/wide/**"], isolate: false },
      },
      ...WIDE_SUITES.map((name) => ({
        extends: true as const,
        test: {
          name,
          include: [`test/wide/${name}/**/*.test.ts`],
          testTimeout: 300_000,
          hookTimeout: 300_000,
          // Two real models at once would fight over the cores.
          ...(name === "model" && { fileParallelism: false }),
        },
      })),
    ],
  },
});
