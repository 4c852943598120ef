// Reads generated files of growing size, each in a process of its own, and gives the time, the peak memory, and the
// longest that the main thread was kept from other work.
// Usage: npm run build && npx tsx bench/files.ts [csv] [pdf] [docx] [scan]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FILE_MAKERS } from "./make-files.ts";

const SIZES = { csv: [5, 20, 49], pdf: [20, 200, 2000], docx: [20, 200, 2000], scan: [1, 5, 51] };

const MEASURE = `
  import { readFileSync } from "node:fs";
  import { monitorEventLoopDelay } from "node:perf_hooks";
  const { readDocument } = await import(process.argv[1]);
  const [bytes, delay] = [readFileSync(process.argv[2]), monitorEventLoopDelay()];
  const [start, before] = [performance.now(), process.cpuUsage()];
  delay.enable();
  const passages = await readDocument(process.argv[2], bytes).then((read) => read.passages.length, (error) => error.code);
  const { user, system } = process.cpuUsage(before);
  const seconds = (milliseconds) => Math.round(milliseconds / 100) / 10;
  console.log(JSON.stringify({ passages, seconds: seconds(performance.now() - start), "CPU s": seconds((user + system) / 1000),
    "peak MB": Math.round(process.resourceUsage().maxRSS / 1024), "longest stall ms": Math.round(delay.max / 1e6) }));`;

const folder = mkdtempSync(join(tmpdir(), "plenum-bench-"));
const reader = new URL("../dist/documents/read-document.js", import.meta.url).href;
for (const [kind, { name, unit, make }] of Object.entries(FILE_MAKERS)) {
  if (process.argv.length > 2 && !process.argv.includes(kind)) continue;
  for (const size of SIZES[kind as keyof typeof SIZES]) {
    const path = join(folder, name);
    writeFileSync(path, await make(size, 0));
    const result = execFileSync(process.execPath, ["--input-type=module", "-e", MEASURE, reader, path]);
    console.log(`${kind}, ${size} ${unit}: ${result.toString().trim()}`);
  }
}
rmSync(folder, { recursive: true });
