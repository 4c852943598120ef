// A real Postgres of its own, in a temporary folder, on loopback.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { freePort } from "./free-port.ts";

const DEBIAN = "/usr/lib/postgresql";

function findPrograms(): string {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const { TEST_POSTGRES_BIN, PATH = "" } = process.env;
  const folders = TEST_POSTGRES_BIN ? [TEST_POSTGRES_BIN] : [...PATH.split(delimiter), ...debian.reverse()];
  const found = folders.find((folder) => existsSync(join(folder, "initdb")));
  if (found) return found;
  throw new Error("Postgres is not installed. Install it, or set TEST_POSTGRES_BIN to the folder that holds initdb.");
}

export async function query(url: string, text: string) {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** With `tls`, it has a self-signed certificate for localhost, which is in the file `certificate`. */
export async function startPostgres({ tls = false } = {}) {
  const programs = findPrograms();
  const folder = mkdtempSync(join(tmpdir(), "plenum-postgres-"));
  // Postgres refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (nobody) chownSync(folder, nobody.uid, nobody.gid);
  const as = { ...nobody, cwd: folder };
  const init = ["-D", folder, "-U", "plenum", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"];
  execFileSync(join(programs, "initdb"), init, { ...as, stdio: "pipe" });
  const selfSigned = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout server.key -out server.crt";
  if (tls) execFileSync("openssl", selfSigned.split(" "), { ...as, stdio: "pipe" });
  const port = await freePort();
  const urlOf = (database: string) => `postgres://plenum@127.0.0.1:${port}/${database}`;
  let server: ChildProcess;
  let databases = 0;

  async function start() {
    const settings = ["listen_addresses=127.0.0.1", `port=${port}`, "unix_socket_directories=", "max_connections=200"];
    const options = ["-D", folder, ...[...settings, "fsync=off", `ssl=${tls}`].flatMap((setting) => ["-c", setting])];
    server = spawn(join(programs, "postgres"), options, { ...as, stdio: "ignore" });
    while (!(await query(urlOf("postgres"), "select 1").catch(() => null))) {
      if (server.exitCode !== null) throw new Error(`Postgres exited with status ${server.exitCode}.`);
      await sleep(50);
    }
  }

  /** With no shutdown, so that the next start has to recover. */
  async function crash() {
    if (server.kill("SIGQUIT")) await once(server, "exit");
  }

  await start();
  return {
    start,
    crash,
    certificate: join(folder, "server.crt"),
    /** Gives its URL. */
    async createDatabase() {
      const name = `cases_${++databases}`;
      await query(urlOf("postgres"), `create database ${name}`);
      return urlOf(name);
    },
    async close() {
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
