import { describe, expect, it } from "vitest";
import { guardOrigin } from "../../a2a-servers/guard.ts";
import { callerOf, guardCaller, identifyByToken } from "../../server/callers.ts";

/** The status with which the guard refuses, or the caller whom it lets in. */
async function pass(guard, headers, localAddress = "127.0.0.1") {
  let outcome: unknown;
  const response = {
    set() {},
    status(code) {
      outcome = code;
      return { json() {} };
    },
  };
  await guard({ headers, socket: { localAddress } }, response, () => {
    outcome = callerOf(response).name || "passed";
  });
  return outcome;
}

describe("guardOrigin", () => {
  const guard = guardOrigin({ publicUrl: "https://plenum.example/desk" });

  it.each([
    [{ host: "localhost:4000" }, "passed"],
    [{ host: "[::1]:4000", origin: "http://[::1]:4000" }, "passed"],
    [{ host: "plenum.example", origin: "https://plenum.example" }, "passed"],
    [{ host: "127.0.0.1:4000", origin: "https://plenum.example" }, "passed"],
    [{ host: "host.docker.internal:4747" }, "passed"],
    [{ host: "host.docker.internal.other.example" }, 403],
    [{}, 403],
    [{ host: "other.example" }, 403],
    [{ host: "localhost.other.example" }, 403],
    [{ host: "127.0.0.1.other.example" }, 403],
    [{ host: "other.example@localhost" }, 403],
    [{ host: "192.0.2.1" }, 403],
    [{ host: "localhost:4000", origin: "http://localhost:5173" }, 403],
    [{ host: "localhost:4000", origin: "https://other.example" }, 403],
    [{ host: "localhost:4000", origin: "null" }, 403],
    [{ host: "plenum.example", origin: "http://plenum.example" }, 403],
  ])("%j gives %s", async (headers, outcome) => {
    expect(await pass(guard, headers)).toBe(outcome);
  });

  it("takes any bare address from the network, but no name", async () => {
    expect(await pass(guard, { host: "192.0.2.1:4000" }, "192.0.2.7")).toBe("passed");
    expect(await pass(guard, { host: "other.example" }, "192.0.2.7")).toBe(403);
  });
});

describe("guardCaller", () => {
  it.each([
    ["Bearer first-secret-of-ana", "ana"],
    ["bearer se:cond-secret-of-ben", "ben"],
    ["Bearer first-secret-of-an", 401],
    ["Bearer ana:first-secret-of-ana", 401],
    ["Basic first-secret-of-ana", 401],
    [undefined, 401],
  ])("%s gives %s", async (authorization, outcome) => {
    expect(
      await pass(guardCaller(identifyByToken("ana:first-secret-of-ana, ben:se:cond-secret-of-ben,"), []), {
        authorization,
      }),
    ).toBe(outcome);
  });

  it("with no tokens, lets in loopback connections alone", async () => {
    const guard = guardCaller(identifyByToken(" "), []);
    expect(await pass(guard, {}, "::ffff:127.0.0.1")).toBe("local");
    expect(await pass(guard, { host: "localhost" }, "192.0.2.7")).toBe(403);
  });

  it.each(["hunter2", "ana:", ":hunter2", ",", "ana:hunter2 x", "ana:hunter2-hunter2-x,ben:hunter2-hunter2-x"])(
    "refuses the setting %j without quoting it",
    (setting) => {
      expect(() => identifyByToken(setting)).toThrow(/^PLENUM_TOKENS: (?!.*hunter2)/);
    },
  );

  it("refuses a secret under 16 characters, as a # in .env leaves", () => {
    expect(() => identifyByToken(`ana:${"x".repeat(16)},ben:${"y".repeat(15)}`)).toThrow(
      /entry 2 is too short.*a # starts/,
    );
    expect(identifyByToken(`ana:${"x".repeat(16)}`)).toBeTypeOf("function");
  });
});
