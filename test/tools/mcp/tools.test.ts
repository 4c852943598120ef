import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { answerAction, ask, defineTeam } from "../../../index.ts";
import { scriptedModel } from "../../../model/scripted-model.ts";
import { callableName } from "../../../tools/callable-name.ts";
import { eventually, referenceServer, unrulyServer } from "../../support/mcp-servers.ts";
import { runCli } from "../../support/run-cli.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

afterEach(() => vi.unstubAllEnvs());

const everything = { command: process.execPath, args: [referenceServer("everything")] };

async function teamWith(server, ...specialists) {
  const team = await defineTeam({
    name: "tooled",
    description: "Uses a server.",
    route: "all",
    mcpServers: { s: server },
    specialists: specialists.map((own, index) => ({
      name: "ab"[index],
      description: "Looks.",
      prompt: "Look.",
      ...own,
    })),
  });
  onTestFinished(() => team.resources.mcpServers.get("s").retire());
  return team;
}

/** The model makes each call in a step of its own, then answers. A step may be a function that gives the call. */
async function call(team, ...steps) {
  const play = (step) => async () => {
    const [name, args] = typeof step === "function" ? await step() : step;
    return { calls: [{ name, args }] };
  };
  const model = scriptedModel({ a: [...steps.map(play), "Done."] });
  const turn = await ask(team, "Look it up.", { models: model });
  expect(turn.tasks[0].output.error).toBeNull();
  model.assertDone();
  const errors = turn.tasks[0].toolCalls.map(({ error }) => error);
  return { turn, errors, evidence: turn.opinions[0].evidence, offered: model.calls[0].tools };
}

async function listening(handler?) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, port: server.address().port };
}

describe("the reference servers", () => {
  test("a named tool is offered with its schema, and its result is evidence", async () => {
    const team = await teamWith(everything, { tools: ["s/get-sum"] });
    const { offered, evidence, errors } = await call(
      team,
      ["s__get-sum", { a: 2, b: 3 }],
      ["s__echo", { message: "x" }],
    );
    expect(offered).toMatchObject([
      { name: "s__get-sum", parameters: { required: ["a", "b"], properties: { a: { description: "First number" } } } },
    ]);
    expect(evidence).toEqual([{ id: "e1", tool: "s/get-sum", source: "s/get-sum", text: "The sum of 2 and 3 is 5." }]);
    expect(errors).toEqual([null, "No such tool. You have: s__get-sum."]);
  });

  test("structured content is data, a resource keeps its address, and an image is left out", async () => {
    const { evidence } = await call(
      await teamWith(everything, { tools: ["s/*"] }),
      ["s__get-structured-content", { location: "Chicago" }],
      ["s__get-resource-reference", { resourceType: "Text", resourceId: 1 }],
      ["s__get-tiny-image", {}],
    );
    expect(evidence.find(({ data }) => data).data).toHaveProperty("temperature");
    expect(evidence.map(({ source }) => source)).toContain("demo://resource/dynamic/text/1");
    expect(evidence.map(({ text }) => text)).toContain("(image/png content, which is not read)");
  });

  test("a child gets the variables that it is given, and no key", async () => {
    vi.stubEnv("OPENAI_API_KEY", "the-model-key");
    vi.stubEnv("REGION", "north");
    // biome-ignore lint/suspicious/noTemplateCurlyInString: a team's own syntax
    const team = await teamWith({ ...everything, env: { WHERE: "${REGION}" } }, { grounding: ["s/get-env"] });
    const turn = await ask(team, "Where?", { models: () => null });
    const { HOME, LOGNAME, PATH, SHELL, TERM, USER, ...rest } = JSON.parse(turn.opinions[0].evidence[0].text);
    expect(Object.entries(rest).filter(([name]) => !name.startsWith("__CF"))).toEqual([["WHERE", "north"]]);
  });

  test("a file is read, and the server's refusal is that call's failure", async () => {
    const folder = temporaryFolder({ "note.txt": "鍵は管理人が持っています。" });
    const files = { command: process.execPath, args: [referenceServer("filesystem"), "."], cwd: folder };
    const { evidence, errors } = await call(
      await teamWith(files, { tools: ["s/read_text_file"] }),
      ["s__read_text_file", { path: join(folder, "missing.txt") }],
      ["s__read_text_file", { path: join(folder, "note.txt"), head: null }],
    );
    expect(errors).toEqual([expect.stringContaining("ENOENT"), null]);
    expect(evidence.map(({ text }) => text)).toEqual(["鍵は管理人が持っています。"]);
  });

  test("over HTTP, a restart goes unnoticed, and a death in a call fails only that call", async () => {
    const { server, port } = await listening();
    await once(server.close(), "close");
    async function start() {
      // The server takes no host, so its `listen` is kept on loopback.
      const loopback = `import { Server } from "node:net"; const { listen } = Server.prototype;
        Server.prototype.listen = function (port, done) { return listen.call(this, port, "127.0.0.1", done); };`;
      const args = ["--import", `data:text/javascript,${loopback}`, referenceServer("everything"), "streamableHttp"];
      const child = spawn(process.execPath, args, { env: { PORT: port } });
      onTestFinished(() => void child.kill("SIGKILL"));
      let log = "";
      for (const output of [child.stdout, child.stderr]) output.on("data", (text) => (log += text));
      await eventually(() => log).toMatch(/listening/);
      const posts = () => log.match(/POST request/g)?.length;
      return { posts, stop: () => child.kill("SIGKILL") && once(child, "exit") };
    }
    let running = await start();
    const team = await teamWith({ url: `http://127.0.0.1:${port}/mcp` }, { tools: ["s/*"] });
    const { errors } = await call(
      team,
      async () => {
        await running.stop();
        running = await start();
        return ["s__echo", { message: "after a restart" }];
      },
      () => {
        void eventually(running.posts).toBeGreaterThan(4).then(running.stop);
        return ["s__trigger-long-running-operation", { duration: 100, steps: 1 }];
      },
      async () => {
        running = await start();
        return ["s__echo", { message: "after a death" }];
      },
    );
    expect(errors).toEqual([null, expect.stringMatching(/^the MCP server "s" failed \((?!no answer)/), null]);

    const cwd = temporaryFolder({
      "team.yaml": `description: x\nroute: all\nmcpServers: { s: { url: "http://127.0.0.1:${port}/mcp" } }`,
      "a.md": "---\ndescription: Looks.\ngrounding: [s/get-tiny-image]\n---\nLook.",
    });
    // The session keeps no command from ending.
    expect((await runCli(["ask", "--team", cwd, "Go."])).stdout).toContain("s/get-tiny-image");
  });
});

describe("a server that misbehaves", () => {
  test("starts only when needed, and once for all specialists and turns", async () => {
    const server = unrulyServer();
    await ask(await teamWith(server.settings, { tools: ["s/*"] }), "No model.", { models: () => null });
    expect(server.pids()).toEqual([]);
    const team = await teamWith(server.settings, { grounding: ["s/pid"] }, { grounding: ["s/pid"] });
    const turns = await Promise.all([1, 2].map(() => ask(team, "Who?", { models: () => null })));
    const seen = turns.flatMap(({ opinions }) => opinions.map(({ evidence }) => Number(evidence[0].text)));
    expect(server.pids()).toHaveLength(1);
    expect(seen).toEqual(Array(4).fill(server.pids()[0]));
  });

  test("grounding on all its tools runs only the read-only ones", async () => {
    const { turn, offered } = await call(await teamWith(unrulyServer().settings, { grounding: ["s/*"] }));
    expect(turn.tasks[0].toolCalls.map(({ tool }) => tool)).toEqual(["s/pid"]);
    expect(offered).toHaveLength(6);
  });

  test("a name that it lacks is reported with the names that it has", async () => {
    const { turn } = await call(await teamWith(unrulyServer().settings, { tools: ["s/pdi"] }));
    expect(turn.answer).toMatch(/a could not use s\/pdi: no such tool. Its server has: s\/pid, s\/wipe/);
  });

  test("an odd name and a schema that zod cannot read still work", async () => {
    const name = callableName("s/odd.schema");
    const team = await teamWith(unrulyServer().settings, { tools: ["s/odd.schema"] });
    const { offered, evidence } = await call(team, [name, { word: "x" }]);
    expect(name).toMatch(/^[\w-]{1,64}$/);
    expect(offered).toMatchObject([{ name, parameters: { properties: { word: { type: "string" } } } }]);
    expect(evidence[0].text).toBe("x");
  });

  test("dying in a call fails that call, and the next starts it again", async () => {
    const server = unrulyServer();
    const { errors, evidence, turn } = await call(
      await teamWith(server.settings, { tools: ["s/*"] }),
      ["s__die"],
      ["s__pid"],
    );
    expect(errors).toEqual([expect.stringContaining("it exited with status 3"), null]);
    expect(Number(evidence[0].text)).toBe(server.pids()[1]);
    expect(turn.attention).toMatchObject([{ kind: "tool_failed" }]);
  });

  test("hanging in a call fails that call and ends the process, even if it ignores SIGTERM", async () => {
    // The same timeout bounds the server's start, so it stays long, and the clock is moved on.
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const server = unrulyServer("stubborn");
    const calling = call(await teamWith(server.settings, { tools: ["s/*"] }), ["s__hang"], ["s__pid"]);
    await eventually(server.isHanging).toBe(true);
    vi.advanceTimersByTime(30_000);
    expect((await calling).errors).toEqual([expect.stringContaining("no answer in 30 s"), null]);
    await eventually(server.alive).toEqual([server.pids()[1]]);
  });

  test.each([
    ["crash", "30", "it exited with status 1, saying: Error: the token … was refused"],
    ["mute", "1", "no answer in 1 s"],
  ])("a start that goes wrong (%s) costs the tool, and is tried again", async (mode, seconds, cause) => {
    vi.stubEnv("PLENUM_MCP_SECONDS", seconds);
    const server = unrulyServer(mode);
    const team = await teamWith(server.settings, { tools: ["s/*"] });
    const { turn, errors } = await call(team);
    expect(errors).toEqual([expect.stringContaining(cause)]);
    expect(turn.opinions[0].status).toBe("answered");
    await eventually(server.alive).toEqual([]);
    server.setMode("");
    vi.unstubAllEnvs();
    expect((await call(team, ["s__pid"])).errors).toEqual([null]);
  });

  test("a variable in its arguments is not shown when it complains of them", async () => {
    vi.stubEnv("DATABASE", "postgres://ana:secret-three@db");
    // biome-ignore lint/suspicious/noTemplateCurlyInString: a team's own syntax
    const args = ["-e", "throw new Error('cannot open ' + process.argv[1])", "${DATABASE}"];
    const { errors } = await call(await teamWith({ command: process.execPath, args }, { tools: ["s/*"] }));
    expect(errors[0]).toContain("saying: Error: cannot open …)");
  });

  test("an HTTP server gets its headers, and its refusal shows no secret", async () => {
    const seen = [];
    const { port } = await listening((request, response) => {
      seen.push(request.headers.authorization);
      response.writeHead(401).end(`Bad ${request.headers.authorization} at ${request.url}`);
    });
    const server = {
      url: `http://127.0.0.1:${port}/mcp?key=secret-one`,
      headers: { authorization: "Bearer secret-two" },
    };
    const { turn, errors } = await call(await teamWith(server, { tools: ["s/*"] }));
    expect(seen).toEqual(["Bearer secret-two"]);
    expect(errors[0]).toContain("it answered HTTP 401");
    expect(JSON.stringify(turn)).not.toContain("secret-");
  });

  test.each([
    [{ command: "no-such-program-here" }, 'there is no command "no-such-program-here"'],
    [{ command: process.execPath, cwd: "no-such-folder" }, "its cwd does not exist"],
    [{ url: "localhost:3001" }, "its url is not an address"],
  ])("%j is named as the cause", async (server, cause) => {
    const turn = await ask(await teamWith(server, { grounding: ["s/x"] }), "Go.", { models: () => null });
    expect(turn.error).toMatchObject({ code: "tool_failed", message: expect.stringContaining(cause) });
  });

  test("a server needs a command or a url", async () => {
    await expect(teamWith({ args: ["x"] }, {})).rejects.toThrow("mcpServers.s: needs either command");
  });
});

describe("a tool that writes", () => {
  test("waits for a person if its server says so", async () => {
    const folder = temporaryFolder();
    const team = await teamWith(
      { command: process.execPath, args: [referenceServer("filesystem"), folder] },
      { tools: ["s/*"] },
    );
    const write = ["s__write_file", { path: join(folder, "note.txt"), content: "Hello." }];
    const { turn } = await call(team, write, ["s__list_directory", { path: folder }]);
    expect([turn.actions, readdirSync(folder)]).toMatchObject([[{ tool: "s/write_file", args: write[1] }], []]);
    const { actions } = await answerAction(team, turn, turn.actions[0].id, { approve: true });
    expect([actions[0].status, readdirSync(folder)]).toEqual(["done", ["note.txt"]]);
  });

  test("waits if the team says so, and a misspelt name there lets none of the server's tools run", async () => {
    const { turn } = await call(await teamWith({ ...everything, writes: ["echo"] }, { tools: ["s/echo"] }), [
      "s__echo",
      { message: "Hi" },
    ]);
    expect(turn.actions).toMatchObject([{ tool: "s/echo", status: "proposed" }]);
    const { errors, offered } = await call(await teamWith({ ...everything, writes: ["ecko"] }, { tools: ["s/echo"] }));
    expect([errors, offered]).toEqual([[expect.stringContaining('no tool "ecko"')], []]);
  });
});
