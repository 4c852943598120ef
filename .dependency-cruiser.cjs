/** Each folder imports only from those before it. */
const ORDER = [
  "contracts",
  "tracing",
  "model",
  "documents",
  "checks",
  "tools",
  "team-files",
  "agents",
  "a2a-servers",
  "graphs",
  "cases",
  "scenarios",
  "server",
  "cli",
];

const forbid = (name, from, to) => ({ name, severity: "error", from, to });
const own = (folders) => `^(${folders.join("|")})/`;

module.exports = {
  forbidden: [
    ...ORDER.map((folder, index) =>
      forbid(
        `${folder}-order`,
        { path: `^${folder}/` },
        { path: own([...ORDER.slice(index + 1), "teams", "console"]) },
      ),
    ),
    forbid("index-is-last", { path: own(ORDER) }, { path: "^index\\.ts" }),
    forbid("no-circle", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
    forbid("contracts-do-no-io", { path: "^contracts/" }, { dependencyTypes: ["core"] }),
    // graphs/studio.ts is the package's "plenum-agents/studio".
    forbid("teams-use-the-package", { path: "^teams/" }, { path: own(ORDER), pathNot: "^graphs/studio\\.ts" }),
    forbid("console-uses-contracts", { path: "^console/" }, { path: own(ORDER.slice(1)) }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
