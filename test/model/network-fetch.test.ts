import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { networkFetch } from "../../model/network-fetch.ts";
import { failureOf, serve } from "./serve.ts";

afterEach(() => vi.unstubAllEnvs());

async function portOf(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

/** It answers plain requests itself, and leads every tunnel to `tunnelPort` on loopback or asks for a login. */
async function startProxy(tunnelPort?: number) {
  const asked = [];
  const proxy = createServer(({ url, headers }, response) => {
    asked.push([url, headers["proxy-authorization"]]);
    response.end("From the proxy");
  }).on("connect", ({ url }, socket) => {
    asked.push([url]);
    socket.on("error", () => {});
    if (!tunnelPort) return socket.end("HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(tunnelPort, "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  const port = await portOf(proxy);
  for (const name of ["http_proxy", "https_proxy", "no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY"]) vi.stubEnv(name, `http://ann:hunter2@127.0.0.1:${port}`);
  return { asked, proxy };
}

const HOSTED = { OPENAI_BASE_URL: "https://model.invalid/v1" };

test("a request goes through the proxy, unless it is for loopback", async () => {
  const { asked } = await startProxy();
  expect(await (await networkFetch("http://agent.invalid/card")).text()).toBe("From the proxy");
  await (await serve()).write();
  expect(asked).toEqual([["http://agent.invalid/card", `Basic ${btoa("ann:hunter2")}`]]);
});

test("a proxy that refuses or is down is named, without its password", async () => {
  const { asked, proxy } = await startProxy();
  const { write } = await serve(undefined, HOSTED);
  expect((await failureOf(write())).message).toMatch(/HTTP 407.*HTTPS_PROXY/);
  expect(asked).toContainEqual(["model.invalid:443"]);
  proxy.close();
  const { message } = await failureOf(write());
  expect(message).toMatch(/ECONNREFUSED.*through the proxy 127.0.0.1.*NO_PROXY/);
  expect(message).not.toContain("hunter2");
});

const selfSigned =
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout - -subj /CN=model.invalid";
const pem = spawnSync("openssl", selfSigned.split(" ")).stdout;

test.runIf(pem?.length)("a private certificate's error says how to trust it", async () => {
  await startProxy(await portOf(createSecureServer({ key: pem, cert: pem })));
  const { write, seen } = await serve(undefined, HOSTED);
  const { message } = await failureOf(write());
  expect(message).toMatch(/untrusted certificate \(self.signed certificate.*NODE_EXTRA_CA_CERTS/);
  expect(seen.usage).toEqual([]);
});

test("a connection that was made while this process was busy has not timed out", async () => {
  const port = await portOf(createServer((_, response) => response.end("Here.")));
  // The rest then runs among Node's timers, as a timer that comes late does.
  await sleep(1);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const reply = networkFetch(`http://127.0.0.1:${port}`);
  vi.runAllTimers().useRealTimers();
  expect(await (await reply).text()).toBe("Here.");
});
