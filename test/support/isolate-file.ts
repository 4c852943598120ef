// Runs before each test file. Files share a process, so this keeps them apart from one another and from the developer's setup.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, vi } from "vitest";

// A developer's own model, tokens and cases must never reach a test. Suites take their services from TEST_* variables.
for (const name of Object.keys(process.env)) {
  if (/^(OPENAI|PLENUM|HF|OTEL|LANGSMITH|LANGCHAIN)_/.test(name)) delete process.env[name];
}

const dataDir = mkdtempSync(join(tmpdir(), "plenum-test-"));
process.env.PLENUM_DATA_DIR = dataDir;
process.env.PLENUM_MODEL_DIR = join(dataDir, "models");

// Plenum's own modules load afresh for each file, so none of their caches or settings reach the next one.
vi.resetModules();

/** Those modules listen to these events for as long as the process lives. */
const EVENTS = ["SIGXFSZ", "uncaughtException"];
const listening = new Set(EVENTS.flatMap((event) => process.listeners(event)));

afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals();
  for (const event of EVENTS)
    for (const listener of process.listeners(event)) if (!listening.has(listener)) process.off(event, listener);
  rmSync(dataDir, { recursive: true, force: true });
});
