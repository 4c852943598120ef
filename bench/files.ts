// Reads generated files of growing size, each in a process of its own, and gives the time, the peak memory, and the
// longest that the main thread was kept from other work.
// Usage: npm run build && npx tsx bench/files.ts [csv] [pdf] [docx] [scan]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createCanvas, PDFDocument } from "@napi-rs/canvas";
import { makeDocx, makePdf, paragraph } from "../test/documents/make-files.ts";

const times = <Item>(length: number, make: (at: number) => Item) => Array.from({ length }, (_, at) => make(at));
const sentence = (at: number) => `The adjuster saw the room and put the cost of repair at ${at * 7}.50 in all.`;

/** A4 at 200 dots to the inch, with 30 lines and 30 figures on each page. */
function scan(pages: number): Buffer {
  const pdf = new PDFDocument();
  for (let page = 0; page < pages; page++) {
    const canvas = createCanvas(1654, 2339);
    const context = canvas.getContext("2d");
    context.font = "32px sans-serif";
    for (let line = 0; line < 30; line++) context.fillText(sentence(page + line), 150, 200 + 60 * line);
    (pdf.beginPage(595, 842) as unknown as typeof context).drawImage(canvas, 0, 0, 595, 842);
    pdf.endPage();
  }
  return pdf.close();
}

const KINDS = {
  csv: {
    unit: "MB",
    sizes: [5, 20, 49],
    make: (size: number) =>
      `Item,Room,Bought,Value\n${times(size * 20_000, (at) => `Dining chair ${1e6 + at},Living room,2024-03-14,${100 + (at % 900)}.50\n`).join("")}`,
  },
  pdf: {
    unit: "pages",
    sizes: [20, 200, 2000],
    make: (size: number) => makePdf(times(size, () => times(40, sentence).join("\n"))),
  },
  docx: {
    unit: "pages",
    sizes: [20, 200, 2000],
    make: (size: number) => makeDocx(times(size * 40, (at) => paragraph(sentence(at))).join("")),
  },
  scan: { unit: "pages", sizes: [1, 5, 51], make: scan },
};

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
for (const [kind, { unit, sizes, make }] of Object.entries(KINDS)) {
  if (process.argv.length > 2 && !process.argv.includes(kind)) continue;
  for (const size of sizes) {
    const path = join(folder, `file.${kind === "scan" ? "pdf" : kind}`);
    writeFileSync(path, await make(size));
    const result = execFileSync(process.execPath, ["--input-type=module", "-e", MEASURE, reader, path]);
    console.log(`${kind}, ${size} ${unit}: ${result.toString().trim()}`);
  }
}
rmSync(folder, { recursive: true });
