// A developer's own model, tokens and cases must never reach a test. Suites take their services from TEST_* variables.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

for (const name of Object.keys(process.env)) {
  if (/^(OPENAI|PLENUM|HF|OTEL|LANGSMITH|LANGCHAIN)_/.test(name)) delete process.env[name];
}

const dataDir = mkdtempSync(join(tmpdir(), "plenum-test-"));
process.env.PLENUM_DATA_DIR = dataDir;
process.env.PLENUM_MODEL_DIR = join(dataDir, "models");
afterAll(() => rmSync(dataDir, { recursive: true, force: true }));
