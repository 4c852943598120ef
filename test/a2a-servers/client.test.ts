import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import {
  answered,
  artifact,
  chunk,
  consultAt,
  deadAddress,
  message,
  startAgent,
  status,
  task,
} from "./foreign-agent.ts";

afterEach(() => vi.unstubAllEnvs());

const hello = () => answered("Hello.");
const at = (url, protocolVersion = "1.0", protocolBinding = "JSONRPC") => ({
  supportedInterfaces: [{ url, protocolBinding, protocolVersion }],
});
const OLD_TASK = {
  kind: "task",
  id: "t1",
  contextId: "c1",
  status: { state: "completed" },
  artifacts: [{ artifactId: "a", parts: [{ kind: "text", text: "Hello." }] }],
};

describe("address", () => {
  test.each([
    ["", ""],
    ["", "/"],
    ["/agents/x", ""],
    ["/agents/x", "/"],
    ["/agents/x", "/.well-known/agent-card.json"],
    ["/agents/x", "?key=1"],
  ])("an agent at %j is found with %j after it", async (path, ending) => {
    const agent = await startAgent({ answer: hello, path });
    expect((await consultAt(agent.url + ending)).text).toBe("Hello.");
  });

  test.each(["/rpc/.well-known/agent.json", "/.well-known/agent-card.json"])("a card at %s", async (cardPath) => {
    const agent = await startAgent({ answer: hello, path: "/rpc", cardPath });
    expect((await consultAt(agent.url)).text).toBe("Hello.");
  });

  test("the host's card does not stand in for a mistyped agent", async () => {
    const agent = await startAgent({ answer: hello });
    const { error } = await consultAt(`${agent.url}/typo`);
    expect(error.message).toContain(`no Agent Card at ${agent.url}/typo/.well-known/agent-card.json`);
    expect(agent.calls).toEqual([]);
  });

  test.each(["", "/behind/proxy"])("a card that names a wrong port still works at %j", async (path) => {
    const dead = await deadAddress();
    const agent = await startAgent({ answer: hello, path, card: () => at(dead) });
    expect((await consultAt(agent.url)).text).toBe("Hello.");
  });

  test("another origin in a card is named", async () => {
    const dead = await deadAddress();
    const page = (request, response) => request.method === "POST" && response.writeHead(405).end();
    const agent = await startAgent({ answer: hello, page, card: () => at(`${dead}/rpc`) });
    const { error } = await consultAt(agent.url);
    expect(error.message).toContain(`its card names another origin, ${dead}.`);
  });

  test("a binding that Plenum lacks is named", async () => {
    const agent = await startAgent({ answer: hello, card: (url) => at(url, "1.0", "GRPC") });
    expect((await consultAt(agent.url)).error.message).toContain("offers only GRPC");
  });
});

describe("version", () => {
  const oldCard = (url) => ({ supportedInterfaces: undefined, url, protocolVersion: "0.3.0" });
  const speaksOld = (refuse) => (call) => (call.method === "message/stream" ? [OLD_TASK] : void refuse(call));

  test("an agent that speaks only 0.3", async () => {
    const agent = await startAgent({ answer: () => [OLD_TASK], card: oldCard });
    expect((await consultAt(agent.url)).text).toBe("Hello.");
    expect(agent.methods()).toEqual(["message/stream"]);
  });

  test.each([
    ["method not found", ({ fail }) => fail(-32601, "No such method")],
    ["invalid request", ({ fail }) => fail(-32600, "Invalid")],
    ["version not supported", ({ fail }) => fail(-32009, "No")],
    ["HTTP 500", ({ response }) => response.writeHead(500).end("Internal Server Error")],
    ["HTTP 422", ({ response }) => response.writeHead(422).end("{}")],
  ])("a card that claims 1.0, from an agent that answers it with %s", async (_, refuse) => {
    const agent = await startAgent({ answer: speaksOld(refuse) });
    expect((await consultAt(agent.url)).text).toBe("Hello.");
  });

  test("the error says which versions were refused", async () => {
    const agent = await startAgent({ answer: ({ fail }) => fail(-32009, "Only 2.0 here") });
    expect((await consultAt(agent.url)).error.message).toContain("Only 2.0 here (A2A 1.0 and 0.3 were both refused)");
  });

  test("a card that claims streaming, from an agent that has none", async () => {
    const done = task("COMPLETED", { artifacts: [artifact("Hello.")] });
    const refusing = await startAgent({
      answer: (call) => (call.method === "SendMessage" ? done : call.fail(-32004, "No")),
    });
    const plain = await startAgent({ answer: () => done });
    expect((await consultAt(refusing.url)).text).toBe("Hello.");
    expect((await consultAt(plain.url)).text).toBe("Hello.");
    expect(plain.calls).toHaveLength(1);
  });

  test.each([({ fail }) => fail(-32603, "It broke"), ({ response }) => void response.writeHead(503).end()])(
    "a failure of the agent's own is not sent again",
    async (answer) => {
      const agent = await startAgent({ answer });
      expect((await consultAt(agent.url)).status).toBe("failed");
      expect(agent.calls).toHaveLength(1);
    },
  );
});

describe("a task that is not finished yet is polled to its end", () => {
  const dropped = ({ write, response }) => {
    write(task("WORKING"));
    write(chunk("Hel"));
    response.write("", () => response.destroy());
  };
  test.each([
    ["submitted, to a plain send", false, () => task("SUBMITTED")],
    ["a stream that closes at WORKING", true, () => [task("SUBMITTED"), status("WORKING", "Looking…")]],
    ["a stream that breaks", true, dropped],
  ])("%s", async (_, streaming, first) => {
    const later = [() => task("WORKING").task, ({ response }) => void response.writeHead(503).end()];
    const done = () => task("COMPLETED", { artifacts: [artifact("Hello.")] }).task;
    const agent = await startAgent({
      card: () => ({ capabilities: { streaming } }),
      answer: (call) => (call.method === "GetTask" ? (later.shift() ?? done)(call) : first(call)),
    });
    expect(await consultAt(agent.url)).toMatchObject({ text: "Hello.", streamed: "Hello." });
  });
});

describe("the answer, once and alone", () => {
  const thought = { text: "Hmm. ", metadata: { adk_thought: true } };
  const history = [message("What now?", "ROLE_USER"), message("ABC")];
  const [working, completed] = [task("WORKING"), status("COMPLETED")];
  test.each([
    ["a message", [{ message: message("ABC") }]],
    ["a WORKING message", [working, status("WORKING", "Looking…"), status("WORKING", "ABC"), completed]],
    ["the last status", [working, status("WORKING", "Looking…"), status("COMPLETED", "ABC")]],
    ["the history", [task("COMPLETED", { history })]],
    ["artifacts before messages", [working, status("WORKING", "Looking…"), chunk("ABC"), status("COMPLETED", "Done.")]],
    ["chunks", [working, chunk("A"), chunk("B", true), chunk("C", true), completed]],
    [
      "a snapshot that has each chunk as a part",
      [working, chunk("A"), chunk("B", true), task("COMPLETED", { artifacts: [artifact(["A", "B", "C"])] })],
    ],
    ["a message for each token", ["A", "B", "C"].map((token) => ({ message: message(token) }))],
    ["chunks with ids of their own", [working, chunk("A"), chunk("BC", true, { artifactId: "b" }), completed]],
    ["a chunk that replaces", [working, chunk("Wrong"), chunk("AB"), chunk("C", true), completed]],
    [
      "an empty snapshot",
      [working, chunk("A"), working, task("WORKING", { artifacts: [artifact([])] }), chunk("BC", true), completed],
    ],
    [
      "a closing snapshot",
      [working, chunk("A"), chunk("BC", true), task("COMPLETED", { artifacts: [artifact("ABC")] })],
    ],
    ["the whole again", [working, chunk("A"), chunk("BC", true), chunk("ABC", false, { artifactId: "b" }), completed]],
    ["an artifact after the end", [working, completed, chunk("ABC")]],
    ["reasoning parts", [working, chunk([thought, "A"]), chunk([thought], true), chunk("BC", true), completed]],
    [
      "a reasoning artifact",
      [working, chunk("Hmm.", false, { artifactId: "r", name: "reasoning" }), chunk("ABC"), completed],
    ],
    ["a reasoning message", [working, status("WORKING", "ABC"), status("WORKING", [thought]), completed]],
    ["reasoning tags", [working, chunk("<thi"), chunk("nk>Hmm.</think>\n\nA", true), chunk("BC", true), completed]],
  ])("%s", async (_, events) => {
    const agent = await startAgent({ answer: () => events });
    expect(await consultAt(agent.url)).toMatchObject({ status: "answered", text: "ABC", streamed: "ABC" });
  });

  const messages = (texts) => texts.map((text) => ({ message: message(text) }));
  const [phrases, tokens] = [
    ["Adults: 2", "210 yen each"],
    ["It", " is", " 2", "10", " yen"],
  ];
  test.each([
    ["parts of an artifact", answered(phrases), "Adults: 2\n210 yen each"],
    ["parts of a message", messages([phrases]), "Adults: 2\n210 yen each"],
    ["parts of a status", [working, status("COMPLETED", phrases)], "Adults: 2\n210 yen each"],
    ["whole messages", messages(phrases), "Adults: 2\n210 yen each"],
    ["tokens that were stored as parts", answered(tokens), "It is 210 yen"],
    ["Japanese tokens that were stored as parts", answered(["運賃", "は", "2", "10", "円"]), "運賃は210円"],
    ["tokens in statuses", [working, ...tokens.map((token) => status("WORKING", token)), completed], "It is 210 yen"],
    ["messages that each repeat the last", messages(["It", "It is", "It is 210 yen"]), "It is 210 yen"],
  ])("texts are kept apart, and tokens together: %s", async (_, events, text) => {
    const agent = await startAgent({ answer: () => events });
    expect(await consultAt(agent.url)).toMatchObject({ text, streamed: text });
  });

  test("a slow stream of messages is read to its end", async () => {
    const answer = async ({ write }) => {
      write({ message: message("Hel") });
      await sleep(700);
      return messages(["lo."]);
    };
    expect((await consultAt((await startAgent({ answer })).url)).text).toBe("Hello.");
  });

  test("any run of chunks gives what the protocol says", async () => {
    let events = [];
    const agent = await startAgent({ answer: () => events });
    const steps = fc.array(fc.tuple(fc.stringMatching(/^[a-c]{1,3}$/), fc.boolean(), fc.boolean()), { minLength: 1 });
    const check = fc.asyncProperty(steps, async (chunks) => {
      const sent = chunks.flatMap(([text, append, snapshot]) => [chunk(text, append), ...(snapshot ? [working] : [])]);
      events = [working, ...sent, completed];
      const text = chunks.reduce((whole, [piece, append]) => (append ? whole + piece : piece), "");
      expect(await consultAt(agent.url)).toMatchObject({ text, streamed: text });
    });
    await fc.assert(check, { seed: 1, numRuns: 20 });
  });

  test("artifacts that the stream left out are fetched", async () => {
    const whole = task("COMPLETED", { artifacts: [artifact("ABC")] }).task;
    const agent = await startAgent({ answer: ({ method }) => (method === "GetTask" ? whole : [working, completed]) });
    expect((await consultAt(agent.url)).text).toBe("ABC");
  });

  test("an answer that is only data is shown", async () => {
    const agent = await startAgent({ answer: () => answered({ data: { high: 21 } }) });
    expect((await consultAt(agent.url)).text).toBe('```json\n{"high":21}\n```');
  });

  test("a stream that stays open after the end does not hold the turn", async () => {
    const agent = await startAgent({ answer: ({ write }) => void hello().map(write) });
    expect((await consultAt(agent.url)).text).toBe("Hello.");
  });

  test.each([
    [[working, chunk("Half"), status("FAILED", "Out of credit")], "ended as failed, with no answer: Out of credit"],
    [[task("REJECTED")], "ended as rejected"],
    [[working, status("INPUT_REQUIRED", "Which city?")], "asked for more before it would answer: Which city?"],
    [[working, status("INPUT_REQUIRED", { data: { form: ["city"] } })], "asked for more"],
    [[working, completed], "finished its task with no text"],
    [[{}], "neither a task nor a message"],
  ])("what is no answer is a failure: %#", async (events, cause) => {
    const agent = await startAgent({ answer: () => events });
    const error = { code: "agent_failed", message: expect.stringContaining(cause) };
    expect(await consultAt(agent.url)).toMatchObject({ status: "failed", text: "", streamed: "", error });
  });
});

describe("what comes with the text", () => {
  const file = (filename, text, mediaType) => ({ filename, mediaType, raw: Buffer.from(text).toString("base64") });
  const consult = async (events) => consultAt((await startAgent({ answer: () => events })).url);

  test.each([
    ["the artifact", (parts) => answered(["It is $5.", ...parts])],
    ["the last status", (parts) => [task("WORKING"), chunk("It is $5."), status("COMPLETED", parts)]],
    ["a message", (parts) => [{ message: message(["It is $5.", ...parts]) }]],
  ])("data and a file in %s become evidence", async (_, events) => {
    const { evidence, flags } = await consult(
      events([{ data: { fare: 5 } }, file("", "Trains run hourly.", "text/plain")]),
    );
    expect(evidence).toMatchObject([
      { text: '{"fare":5}', data: { fare: 5 } },
      { source: expect.stringContaining("file-1.txt"), text: "Trains run hourly." },
    ]);
    expect(flags).toEqual([]);
  });

  test("the data of a progress note is no evidence", async () => {
    const { evidence } = await consult([
      task("WORKING"),
      status("WORKING", { data: { done: 5 } }),
      chunk("Hello."),
      status("COMPLETED"),
    ]);
    expect(evidence).toEqual([]);
  });

  test("a file alone is the answer", async () => {
    const text = "The fare is $5. [e1]";
    expect(await consult(answered(file("fares.md", "The fare is $5.")))).toMatchObject({
      text,
      streamed: text,
      flags: [],
    });
  });

  test("a link, a file that cannot be read and data that is too long are each named", async () => {
    const other = await startAgent({ answer: hello });
    const { turn } = await consult(
      answered([
        "See these.",
        { url: `${other.url}/plan.pdf?signature=s3cret` },
        file("map.xyz", "?"),
        { data: { rows: "x".repeat(30_000) } },
      ]),
    );
    expect(turn.attention.map(({ params }) => params.file ?? params.files).sort()).toEqual([
      ["Data from guest"],
      `${other.url}/plan.pdf`,
      "map.xyz",
    ]);
    expect(other.requests).toEqual([]);
  });

  test("an unreadable file alone is a failure that names it", async () => {
    expect((await consult(answered(file("map.xyz", "?")))).error.message).toContain("sent map.xyz, which was not read");
  });
});

describe("headers", () => {
  const headers = { Authorization: "Bearer s3cret-token", "X-Api-Key": "k3y-value" };
  const secretsAt = ({ requests }) => requests.map((each) => [each.headers.authorization, each.headers["x-api-key"]]);

  test("go with every request to the configured origin, through its own redirects too", async () => {
    const page = (request, response) => request.url === "/old" && response.writeHead(307, { location: "/" }).end();
    const agent = await startAgent({ answer: hello, page, card: (url) => at(`${url}/old`) });
    expect((await consultAt(agent.url, { headers })).text).toBe("Hello.");
    expect(secretsAt(agent)).toEqual(Array(3).fill(Object.values(headers)));
  });

  test.each(["a card", "a redirect", "the card's redirect"])(
    "nothing goes to another origin that %s names",
    async (how) => {
      const other = await startAgent({ answer: hello });
      const page = (request, response) =>
        request.method === (how === "the card's redirect" ? "GET" : "POST") &&
        response.writeHead(how === "a card" ? 404 : 307, { location: other.url }).end();
      const agent = await startAgent({ answer: hello, page, card: (url) => at(how === "a card" ? other.url : url) });
      expect((await consultAt(agent.url, { headers })).error.message).toContain(
        `names another origin, ${other.origin}.`,
      );
      expect(other.requests).toEqual([]);
    },
  );

  test("never show in a turn, nor do an address's secrets", async () => {
    const page = (request, response) => {
      const text = `Bad s3cret-token in ${request.url} ${JSON.stringify(request.headers)}`;
      return request.method === "POST" && response.writeHead(401).end(JSON.stringify({ error: { message: text } }));
    };
    const agent = await startAgent({ answer: hello, page });
    const { turn, error } = await consultAt(`${agent.url.replace("//", "//me:passw0rd@")}?key=in-query`, { headers });
    expect(error.message).toMatch(/HTTP 401: Bad \[hidden\].*Check its url and headers\.$/);
    expect(JSON.stringify(turn)).not.toMatch(/s3cret|k3y-value|passw0rd|in-query/);
  });

  test("one that HTTP cannot carry does not show either", async () => {
    const agent = await startAgent({ answer: hello });
    const { error } = await consultAt(agent.url, { headers: { authorization: "Bearer s3cret\nsecond-line" } });
    expect(error.message).not.toMatch(/s3cret|second-line/);
  });
});

describe("limits", () => {
  /** It sends `next()` for as long as anyone reads. */
  const endless = (next) => (call) => {
    if (call.method === "CancelTask") return task("CANCELED").task;
    call.write(task("WORKING"));
    const pump = () =>
      next && !call.response.destroyed && (call.write(next()) ? setImmediate(pump) : call.response.once("drain", pump));
    pump();
  };
  let count = 0;

  test.each([
    ["MAX_AGENT_ANSWER_CHARACTERS", () => chunk("and on ".repeat(500), true)],
    ["MAX_AGENT_REPLY_BYTES", () => status("WORKING", "x".repeat(200_000))],
    ["MAX_AGENT_ARTIFACTS", () => chunk("Again.", false, { artifactId: `a${count++}` })],
  ])("an endless agent is stopped by %s, and its task canceled", async (limit, next) => {
    const agent = await startAgent({ answer: endless(next) });
    expect((await consultAt(agent.url)).error.message).toContain(limit);
    expect(agent.methods()).toEqual(["SendStreamingMessage", "CancelTask"]);
  });

  test.each([
    ["a silent stream", endless(null)],
    [
      "a task that never ends",
      ({ method }) => (method === "SendStreamingMessage" ? [task("WORKING")] : task("WORKING").task),
    ],
    ["no reply at all", () => undefined],
  ])("%s meets the deadline", async (_, answer) => {
    vi.stubEnv("PLENUM_AGENT_SECONDS", "0.3");
    const agent = await startAgent({ answer });
    expect((await consultAt(agent.url)).error.message).toContain("did not finish in 0.3 s (PLENUM_AGENT_SECONDS)");
  });

  test("canceling the turn cancels the agent's task", async () => {
    const controller = new AbortController();
    const agent = await startAgent({
      answer: (call) =>
        call.method === "CancelTask" ? task("CANCELED").task : void [task("WORKING"), chunk("A")].map(call.write),
    });
    const onEvent = ({ type }) => type === "text.delta" && controller.abort();
    const { turn } = await consultAt(agent.url, { signal: controller.signal, onEvent });
    expect(turn.error.code).toBe("canceled");
    await vi.waitFor(
      () => expect(agent.calls[1]).toMatchObject({ method: "CancelTask", params: { id: "t1" } }),
      30_000,
    );
  });
});
