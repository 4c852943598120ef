// A real `plenum serve` in an empty folder, with a scripted model server behind it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { startModelServer } from "../../support/model-server.ts";

const built = (path: string) => fileURLToPath(new URL(`../../../dist/${path}`, import.meta.url));

interface Options {
  /** Written under the server's folder first. */
  files?: Record<string, string>;
  env?: object;
  /** What `api` and `paused` sign in with. */
  token?: string;
}

export async function startPlenum({ files = {}, env = {}, token }: Options = {}) {
  if (!existsSync(built("console/index.html"))) throw new Error("The console is not built. Run: npm run build");
  const folder = mkdtempSync(join(tmpdir(), "plenum-browser-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const model = await startModelServer({ models: ["scripted-model", "other-model"] });

  async function launch(port: string, more = {}) {
    const child = spawn(process.execPath, [built("cli/main.js"), "serve", "--port", port], {
      cwd: folder,
      env: { ...process.env, ...model.env, PLENUM_DATA_DIR: join(folder, ".plenum"), ...env, ...more },
    });
    const closed = once(child, "close");
    let output = "";
    const url = await new Promise<string>((resolve, reject) => {
      const read = (text: Buffer) => {
        output += text;
        const found = output.match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/g)?.find((url) => !model.url.startsWith(url));
        if (found) resolve(found);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      closed.then(() => reject(new Error(`plenum serve ended. ${output}`)));
    });
    return { url, kill: () => child.kill("SIGKILL") && closed };
  }

  let server = await launch("0");
  const { url } = server;
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  return {
    url,
    folder,
    model,
    kill: () => server.kill(),
    async restart(more = {}) {
      await server.kill();
      server = await launch(new URL(url).port, more);
    },
    /** GET, or POST where there is a body. */
    async api(path: string, body?: object, method = body ? "POST" : "GET") {
      const response = await fetch(`${url}/api/${path}`, { method, headers, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return response.status === 204 ? null : response.json();
    },
    /** Resolves once the case is no longer running. */
    paused: async (id: string) => void (await (await fetch(`${url}/api/cases/${id}/events`, { headers })).text()),
    async close() {
      await server.kill();
      await model.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type Plenum = Awaited<ReturnType<typeof startPlenum>>;

/** The files of a team whose roles' prompts are "You are <name>." */
export const teamFiles = (team: string, roles: string[], settings = "") => ({
  [`teams/${team}/team.yaml`]: `# Keep this comment.\ndescription: The ${team} team.\nroute: all\n${settings}`,
  ...Object.fromEntries(
    roles.map((role) => [`teams/${team}/${role}.md`, `---\ndescription: The ${role} view.\n---\nYou are ${role}.\n`]),
  ),
});

/** Whose call this is. The supervisor's own calls have no role. */
export const roleOf = ({ prompt }: { prompt: string }) => prompt.match(/\bYou are (\w+)\./)?.[1];
