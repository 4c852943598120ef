// Attaches a large CSV to a case on the built server, asks a follow-up, and meanwhile keeps calling /healthz.
// Usage: npx tsx bench/big-files.ts [MEGABYTES]...   (5 and 49 unless given; each gets a server of its own, with no model)
import { setTimeout } from "node:timers/promises";
import { cpuMsOf, formOf, startServer } from "./start-server.ts";

const THINGS = "sofa lamp rug table laptop kettle mirror bicycle wardrobe printer".split(" ");
const ROOMS = "kitchen hall attic garage bedroom study cellar".split(" ");

/** Each row has an invoice number and a serial number of its own, which is what makes an index large. */
function makeTable(megabytes: number) {
  const rows = ["invoice,date,item,room,serial,amount,note\n"];
  for (let size = 0; size < megabytes * 1e6; size += rows.at(-1)?.length ?? 0) {
    const n = rows.length;
    const date = new Date(Date.UTC(2020, 0, n % 2000)).toISOString().slice(0, 10);
    const serial = ((n * 2_654_435_761) % 2 ** 32).toString(36);
    rows.push(
      `INV-${100_000 + n},${date},${THINGS[n % 10]},${ROOMS[n % 7]},${serial},${(n % 99_991) / 10},water damage\n`,
    );
  }
  return { rows: rows.length, file: { name: "contents.csv", bytes: Buffer.from(rows.join("")) } };
}

async function measure(megabytes: number): Promise<void> {
  const { rows, file } = makeTable(megabytes);
  const server = await startServer();
  const { call, runTurn } = server;

  async function expectRow(id: string, invoice: string): Promise<void> {
    const { opinions } = JSON.parse(await call(`/api/cases/${id}`)).turns.at(-1);
    if (!JSON.stringify(opinions).includes(`${invoice},`)) throw new Error(`${invoice} is not in the evidence.`);
  }

  async function watch<Result>(name: string, action: () => Promise<Result>): Promise<Result> {
    const [before, start] = [cpuMsOf(server.pid), performance.now()];
    let [isDone, slowest, slowestAt] = [false, 0, 0];
    const result = action().finally(() => {
      isDone = true;
    });
    result.catch(() => {});
    while (!isDone) {
      const sent = performance.now();
      await call("/healthz");
      if (performance.now() - sent > slowest) [slowest, slowestAt] = [performance.now() - sent, sent - start];
      await setTimeout(20);
    }
    const cpu = cpuMsOf(server.pid) - before;
    const seconds = (milliseconds: number) => `${(milliseconds / 1000).toFixed(1)} s`;
    console.log(
      `${megabytes} MB, ${name}: ${seconds(performance.now() - start)} (CPU ${seconds(cpu)}), slowest /healthz ${slowest.toFixed(0)} ms (at ${seconds(slowestAt)}), peak memory ${server.peakMegabytes()} MB`,
    );
    return result;
  }

  try {
    // A first case loads the modules that every case needs.
    await runTurn("/api/cases", { team: "claims", request: "A pipe burst." });
    const [first, second] = [0.5, 0.9].map((share) => `INV-${100_000 + Math.floor(rows * share)}`) as [string, string];
    const id = await watch("first turn", () =>
      runTurn("/api/cases", formOf({ team: "claims", request: `Is ${first} covered?` }, file)),
    );
    await expectRow(id, first);
    await watch("follow-up", () => runTurn(`/api/cases/${id}/turns`, { request: `And ${second}?` }));
    await expectRow(id, second);
    await watch("delete", () => fetch(`${server.url}/api/cases/${id}`, { method: "DELETE" }));
  } finally {
    await server.stop();
  }
}

const sizes = process.argv.slice(2).map(Number);
for (const megabytes of sizes.length ? sizes : [5, 49]) await measure(megabytes);
