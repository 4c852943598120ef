// The HTTP app on a free port, with a local model server, in an empty working directory.
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import express from "express";
import { onTestFinished, vi } from "vitest";
import { type AppOptions, createApp } from "../../server/create-app.ts";
import { createLog } from "../../server/log.ts";
import { startModelServer } from "./model-server.ts";
import { temporaryFolder } from "./temporary-folder.ts";

export const PANEL = {
  "teams/panel/team.yaml": "# The panel\ndescription: Weighs a plan. # in short\nroute: all\n",
  "teams/panel/cost.md": "---\n# Money\ndescription: Counts the cost.\n---\nYou are COST.\n",
  "teams/panel/risk.md": "---\ndescription: Finds the risks.\n---\nYou are RISK.\n",
};
export const DECIDING = { "teams/panel/team.yaml": "description: Weighs a plan.\nroute: all\ndecision: true\n" };

/** The panel with facts, one of which has a default. */
export const WITH_FACTS = {
  "teams/panel/team.yaml": "description: Weighs a plan.\nroute: all\ndecision: true\ntools: ./tools.ts\nfacts: facts\n",
  "teams/panel/tools.ts": `import { z } from "plenum-agents";
    export const facts = z.object({ budget: z.number().optional(), city: z.string().optional(), days: z.int().default(1) });`,
};

export function writeFiles(files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}

export function formOf(fields: Record<string, string | string[]>, files: Record<string, string | Uint8Array> = {}) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) for (const each of [value].flat()) form.append(name, each);
  for (const [name, content] of Object.entries(files)) form.append("files", new Blob([content]), name);
  return form;
}

/** Each event of a stream's text. */
export const eventsIn = (text: string) =>
  [...text.matchAll(/^id: (\d+)\ndata: (.*)$/gm)].map(([, id, data]) => ({ id: Number(id), ...JSON.parse(data) }));

interface Setup extends AppOptions {
  files?: Record<string, string>;
  env?: Record<string, string>;
  /** Where an outer app mounts it. */
  prefix?: string;
  outer?: express.Express;
}

export async function startApp({ files, env, prefix = "", outer = express(), ...options }: Setup = {}) {
  const [home, folder] = [process.cwd(), temporaryFolder({ ...PANEL, ...files })];
  process.chdir(folder);
  const model = await startModelServer({ models: ["test-model", "other-model"] });
  for (const [name, value] of Object.entries({ ...model.env, ...env })) vi.stubEnv(name, value);
  onTestFinished(async () => {
    await model.close();
    vi.unstubAllEnvs();
    process.chdir(home);
  });

  const logged: string[] = [];
  const log = createLog({ write: (line) => logged.push(line) });
  const app = await createApp({ dataDir: join(folder, ".plenum"), log, ...options });
  const server = outer.use(prefix || "/", app).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await app.close();
  });
  const url = `http://127.0.0.1:${server.address().port}${prefix}`;

  /** Takes "POST /api/cases". A body that is no string, buffer or form is sent as JSON. */
  async function call(route: string, body?: unknown, headers: Record<string, string> = {}) {
    const [method, path] = route.split(" ");
    const isForm = body instanceof FormData;
    const response = await fetch(url + path, {
      method,
      headers: { ...(body !== undefined && !isForm && { "content-type": "application/json" }), ...headers },
      body: isForm || typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  }

  /** Opens a case, and waits until it pauses. */
  async function ask(body: unknown = { team: "panel", request: "Shall we move?" }, headers?: Record<string, string>) {
    const created = await call("POST /api/cases", body, headers);
    if (created.status !== 201) throw new Error(created.text);
    return app.cases.settled(created.body.id);
  }

  return { app, url, call, ask, model, logged };
}
