import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { freePort } from "../../support/free-port.ts";
import { startModelServer } from "../../support/model-server.ts";
import { addPackages, bin, CHECKOUT, install, run, start } from "./install.ts";

const INSTALL_MS = 900_000;
const TRIP = "How do I get from Shinjuku to Asakusa, and is 10,000 yen enough for two adults?";
const CLAIM = "May I claim 400 EUR for a hotel and 150.50 EUR for a taxi?";

const root = mkdtempSync(join(tmpdir(), "plenum-package-"));
const projects = {};
beforeAll(async () => {
  [projects.pack, projects.git] = await Promise.all([install(root, "pack"), install(root, "git")]);
}, INSTALL_MS);
afterAll(() => rmSync(root, { recursive: true, force: true }));

const post = (url, body, headers = {}) =>
  fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });

test("both ways install the same files, and none that is not for users", () => {
  const [packed, cloned] = [projects.pack, projects.git].map((project) =>
    readdirSync(join(project, "node_modules/plenum-agents"), { recursive: true, encoding: "utf8" }).sort(),
  );
  expect(cloned).toEqual(packed);
  expect(packed.filter((path) => /^(test|bench|console|\.)|^scenarios\/[^/]+\.ts$/.test(path))).toEqual([]);
});

describe.each(["pack", "git"])("installed from %s", (way) => {
  const plenum = (args: string[], env?) => run(projects[way], bin(projects[way], "plenum"), args, env);

  test("ask answers with no model, and with one", async () => {
    expect(await plenum(["ask", TRIP])).toMatch(/## transport.*Asakusa/s);
    const model = await startModelServer();
    onTestFinished(model.close);
    const { status, turns } = JSON.parse(await plenum(["ask", "--json", "--review", TRIP], model.env));
    expect([status, turns[0].review.outcome]).toEqual(["done", "agreed"]);
  });

  test("the embedded engine's builds are left out, and PLENUM_MODEL says how to ask for them", async () => {
    const installed = readFileSync(join(projects[way], "node_modules/.package-lock.json"), "utf8");
    expect(installed).not.toMatch(/node_modules\/@?node-llama-cpp/);
    await expect(plenum(["ask", TRIP], { PLENUM_MODEL: "embedded" })).rejects.toThrow("npm install node-llama-cpp");
  });

  test("the built-in scenarios pass", async () => {
    const results = JSON.parse(await plenum(["scenarios", "--json"])).scenarios.map(({ result }) => result);
    expect(results.filter((result) => result === "pass").length).toBeGreaterThan(9);
  });

  test("serve gives the console, and reads a large attachment on its thread", async () => {
    const [url] = await start(projects[way], "plenum", ["serve", "--port", "0"], /(?<=Plenum is at )\S+/);
    const page = await (await fetch(url)).text();
    const assets = [...page.matchAll(/(?:src|href)="\.\/(assets\/[^"]+)"/g)].map(([, path]) => path);
    expect(assets.join()).toMatch(/\.js/);
    for (const path of assets) expect((await fetch(`${url}/${path}`)).status).toBe(200);

    const body = new FormData();
    body.set("team", "claims");
    body.set("request", "Is a burst pipe covered?");
    body.set("files", new Blob(["A pipe burst on 3 May 2026.\n\n".repeat(40_000)]), "claim.txt");
    const { id } = await (await fetch(`${url}/api/cases`, { method: "POST", body })).json();
    expect(await (await fetch(`${url}/api/cases/${id}/events`)).text()).toContain('"status":"awaiting_decision"');
  });

  test("init writes a team whose TypeScript tool and scenario run at once", async () => {
    await plenum(["init", "expenses"]);
    expect(await plenum(["scenarios"])).toContain("1 passed, 0 failed");
    expect(await plenum(["ask", "--team", "expenses", CLAIM])).toContain("550.5 EUR, which the finance director");
  });

  describe("with a developer's tools", () => {
    const example = (name: string) => run(projects[way], bin(projects[way], "tsx"), [`examples/${name}.ts`]);

    beforeAll(async () => {
      const tools = ["@langchain/langgraph-cli", "@modelcontextprotocol/server-filesystem", "tsx", "typescript"];
      await addPackages(projects[way], tools);
      cpSync(join(CHECKOUT, "examples"), join(projects[way], "examples"), { recursive: true });
      writeFileSync(join(projects[way], "examples/package.json"), '{ "type": "module" }');
      // That file would also keep npx from finding the project's packages.
      renameSync(join(projects[way], "examples/notes-team"), join(projects[way], "teams/notes"));
    }, INSTALL_MS);

    test("that team runs in Studio's server, for Studio alone", async () => {
      const port = await freePort();
      const args = ["dev", "--no-browser", "--host", "127.0.0.1", "--port", port];
      await start(projects[way], "langgraphjs", args, /Server running/, { LANGGRAPH_CLI_NO_ANALYTICS: "1" });
      const url = `http://127.0.0.1:${port}/runs/wait`;
      const body = { assistant_id: "expenses", input: { messages: [{ role: "user", content: CLAIM }] } };
      expect((await (await post(url, body)).json()).messages.at(-1).content).toContain("550.5 EUR");
      expect((await post(url, body, { origin: "https://elsewhere.example" })).status).toBe(403);
    });

    test("the examples and the team compile under strict, and wrong uses do not", async () => {
      const wrong = `import { ask, createApp, defineTeam, teamGraph, tool, z } from "plenum-agents";
        const risk = { name: "risk", description: "d", prompt: "p", output: z.object({ level: z.number() }) } as const;
        const team = await defineTeam({ name: "t", description: "d", stances: ["go", "stop"], specialists: [risk] });
        const { opinions: [first], recommendation } = await ask(team, "Go?");
        export const typed: [number | undefined, "go" | "stop" | null | undefined] = [first?.output?.level, recommendation?.stance];
        // @ts-expect-error
        first?.stance === "pay";
        // @ts-expect-error
        (await ask("travel", "Go?")).opinions[0]?.txet;
        // @ts-expect-error
        (await createApp({ identify: (request) => request.haeders })).cases;
        // @ts-expect-error
        (await (await teamGraph("travel")).invoke({ messages: [] })).turn.anwser;
        // @ts-expect-error
        tool({ name: "a", description: "b", schema: z.object({ n: z.number() }), run: ({ n }) => [{ source: "c", text: n }] });`;
      writeFileSync(join(projects[way], "examples/wrong.ts"), wrong);
      const compilerOptions = {
        ...{ strict: true, noEmit: true, skipLibCheck: true, allowImportingTsExtensions: true, target: "es2023" },
        module: way === "pack" ? "nodenext" : "preserve",
      };
      writeFileSync(join(projects[way], "tsconfig.json"), JSON.stringify({ compilerOptions }));
      expect(await run(projects[way], bin(projects[way], "tsc"), [])).toBe("");
    });

    test.each([
      ["ask", /## transport.*total: 6000/s],
      ["stream", /^shipping has started\n.*Order 1042: shipped on 3 May\.\ndone\n$/s],
      ["own-graph", /^waiting in \[ 'claims' \].*## legal.*Filed\.\n$/s],
      ["support-team.test", /pass 1\b/],
    ])("examples/%s.ts runs", async (name, printed) => expect(await example(name)).toMatch(printed));

    test("examples/own-app.ts serves its own route and the console", async () => {
      const [port] = await start(projects[way], "tsx", ["examples/own-app.ts"], /(?<=port: )\d+/, { PORT: "0" });
      expect(await (await post(`http://127.0.0.1:${port}/order-status`, {})).text()).toContain("Order 1042");
      expect(await (await fetch(`http://127.0.0.1:${port}/plenum/`)).text()).toContain("<script");
    });

    test("examples/notes-team reads a note through MCP", async () => {
      const path = join(projects[way], "teams/notes/notes/keys.txt");
      const model = await startModelServer({
        answer: [{ calls: [{ name: "files__read_text_file", args: { path } }] }],
      });
      onTestFinished(model.close);
      const asked = await plenum(["ask", "--team", "notes", "--json", "Where is the key?"], model.env);
      expect(
        JSON.parse(asked)
          .turns[0].opinions[0].evidence.map(({ text }) => text)
          .join(),
      ).toContain("caretaker");
    });
  });
});

test(
  "a project that asks for the engine by name gets it, and llama.cpp starts",
  async () => {
    await addPackages(projects.pack, ["node-llama-cpp"]);
    writeFileSync(join(projects.pack, "empty.gguf"), "");
    // Only an engine that runs can find that the file is no model.
    const asking = run(projects.pack, bin(projects.pack, "plenum"), ["ask", TRIP], { PLENUM_MODEL: "empty.gguf" });
    await expect(asking).rejects.toThrow(/empty\.gguf cannot be loaded .*no GGUF file/);
  },
  INSTALL_MS,
);
