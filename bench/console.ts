// How fast the console first paints, and how smooth it stays under a large case.
// Usage: npm run build && npx tsx bench/console.ts
import { textEvents } from "../test/support/model-server.ts";
import { launchChromium } from "../test/wide/browser/launch-chromium.ts";
import { roleOf, startPlenum, teamFiles } from "../test/wide/browser/start-plenum.ts";

const LOADS = 9;
const RUNS = 3;
const WORD_PAUSE_MS = 20;
const ROLES = Array.from({ length: 12 }, (_, number) => `role${number + 1}`);
const WORDS = "- The loss was **sudden**, and the notice came in time [e1].\n".repeat(20).split(/(?= )/);
const WATCH_FRAMES = `window.gaps = [];
  let last = performance.now();
  requestAnimationFrame(function frame(now) { gaps.push(now - last); last = now; requestAnimationFrame(frame); });`;

/** `tdur` is CPU time in microseconds, which other work on the machine does not inflate as it does the clock. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  tdur?: number;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const percentile = (values: number[], share: number) =>
  Math.round(values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? Number.NaN);

const plenum = await startPlenum({ files: teamFiles("large", ROLES, "review: true\nstances: [pay, deny]\n") });
const browser = await launchChromium();
try {
  const loads = [];
  for (let load = 0; load < LOADS; load++) {
    const page = await browser.newPage();
    await page.goto(plenum.url);
    await page.getByLabel("Request").waitFor();
    loads.push(
      await page.evaluate<{
        paint: number;
        bytes: number;
      }>(`new Promise((resolve) => new PerformanceObserver((list) => {
        const paint = list.getEntriesByName("first-contentful-paint")[0]?.startTime;
        const bytes = performance.getEntriesByType("resource").reduce((sum, entry) => sum + entry.transferSize, 0);
        if (paint) resolve({ paint, bytes });
      }).observe({ type: "paint", buffered: true }))`),
    );
    await page.close();
  }
  const paints = loads.map(({ paint }) => paint);
  console.log(
    `First paint, empty cache: median ${percentile(paints, 0.5)} ms, ${Math.round((loads[0]?.bytes ?? 0) / 1000)} kB`,
  );

  // Everyone objects to the next specialist, so that all twelve revise in both rounds.
  plenum.model.answer = (request) => {
    if (!request.schema) return { events: textEvents(WORDS).flatMap((event) => [WORD_PAUSE_MS, event]) };
    const authors = Object.keys(request.schema.properties).filter((key) => ROLES.includes(key));
    const next = ROLES[(ROLES.indexOf(roleOf(request) ?? "") + 1) % ROLES.length];
    const verdicts = authors.map((author) => [
      author,
      { reason: "See the report.", verdict: author === next ? "object" : "agree" },
    ]);
    return authors.length > 0 ? { json: Object.fromEntries(verdicts) } : undefined;
  };
  plenum.model.delayMs = 500;
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 1400 } });
    const release = plenum.model.hold();
    const form = new FormData();
    for (const [name, value] of Object.entries({ team: "large", request: "Review this." })) form.set(name, value);
    form.set("files", new File(["The loss was sudden."], "report.txt"));
    const { id } = await (await fetch(`${plenum.url}/api/cases`, { method: "POST", body: form })).json();
    await page.goto(`${plenum.url}/#/cases/${id}`);
    await page.waitForSelector(".react-flow__edge", { state: "attached" });
    await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
    await page.evaluate(WATCH_FRAMES);
    release();
    await plenum.paused(id);
    await page.waitForSelector(".case-header [data-status=done]");
    const gaps = await page.evaluate<number[]>("gaps");
    const { traceEvents }: { traceEvents: TraceEvent[] } = JSON.parse(String(await browser.stopTracing()));
    const main = traceEvents.find(({ name }) => name === "Layout");
    const tasks = traceEvents.flatMap(({ name, pid, tid, tdur = 0 }) =>
      name === "RunTask" && pid === main?.pid && tid === main.tid ? tdur / 1000 : [],
    );
    const seconds = sum(gaps) / 1000;
    const { turns } = await plenum.api(`cases/${id}`);
    console.log(
      `${turns[0].tasks.length} tasks in ${seconds.toFixed(1)} s: ${Math.round(gaps.length / seconds)} frames a second;`,
      `gap median ${percentile(gaps, 0.5)}, p95 ${percentile(gaps, 0.95)}, longest ${percentile(gaps, 1)} ms;`,
      `main thread CPU ${Math.round(sum(tasks))} ms, longest task ${percentile(tasks, 1)} ms,`,
      `${tasks.filter((task) => task > 50).length} over 50 ms`,
    );
    await page.close();
  }
} finally {
  await browser.close();
  await plenum.close();
}
