import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { consultAt } from "../../a2a-servers/foreign-agent.ts";
import { startModelServer } from "../../support/model-server.ts";
import { spawnCli } from "../../support/run-cli.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { addressOf, frameworkReply, shibuyaToAsakusa, startPeer } from "./run-peer.ts";

async function modelServer(answer) {
  const model = await startModelServer({ answer });
  onTestFinished(() => model.close());
  return model;
}

test.each([
  "sdk-1 sdk_1_server JSONRPC scripted",
  "sdk-1 sdk_1_server HTTP+JSON scripted",
  "sdk-0.3 sdk_03_server JSONRPC",
  "sdk-0.3 sdk_03_server HTTP+JSON",
  "sdk-1 fasta2a_server",
  "sdk-0.3 fasta2a_server",
])("%s answers as a specialist", async (command) => {
  const text = "Expect rain.";
  expect(await consultAt(await startPeer(command))).toMatchObject({ error: null, text, streamed: text });
});

test.each(["framework", "framework-stream"])("Agent Framework (%s) answers as a specialist", async (kind) => {
  const text = "Expect rain all day.";
  const { env } = await modelServer((request) => frameworkReply(request, { content: text }));
  const url = await startPeer(`sdk-1 sdk_1_server JSONRPC ${kind}`, [], env);
  expect(await consultAt(url)).toMatchObject({ error: null, text, streamed: text });
});

test("a team reviews with one of ours, one in Python and one that another process hosts alone", async () => {
  const objection = { reason: "It says nothing of wind.", verdict: "object" };
  const agreement = { reason: "Sound.", verdict: "agree" };
  const model = await modelServer(({ schema, prompt }) => {
    if (schema?.properties.facts) return shibuyaToAsakusa(schema);
    const objects = prompt.includes("CLOTHES") && schema?.properties.weather && !prompt.includes("rain and wind");
    if (objects) return { json: { weather: objection, trains: agreement } };
    // The clothes specialist has no evidence, so it must cite none.
    return prompt.includes("CLOTHES") && !schema ? "Wear a coat." : undefined;
  });
  const main = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));
  const host = spawn(process.execPath, [main, "serve", "--team", "travel", "--only", "transport", "--port", "0"], {
    cwd: temporaryFolder(),
    env: {
      ...process.env,
      ...model.env,
      PLENUM_DATA_DIR: temporaryFolder(),
      PLENUM_TOKENS: "team:the-secret-of-trains",
    },
  });
  onTestFinished(() => void host.kill("SIGKILL"));
  const [trains, weather] = await Promise.all([addressOf(host), startPeer("sdk-1 sdk_1_server JSONRPC scripted")]);
  const cwd = temporaryFolder({
    "teams/outing/team.yaml": "description: Plans an outing.\nroute: all\nreview: true\n",
    "teams/outing/clothes.md": "---\ndescription: What to wear.\n---\nYou are CLOTHES.\n",
    "teams/outing/trains.md": `---\ndescription: Trains.\nurl: ${trains}\nheaders:\n  Authorization: Bearer \${TRAINS}\n---\n`,
    "teams/outing/weather.md": `---\ndescription: Weather.\nurl: ${weather}\n---\n`,
  });

  const args = ["ask", "How do we get from Shibuya to Asakusa?", "--team", "outing", "--json"];
  const { status, stdout, stderr } = await spawnCli(args, {
    cwd,
    env: { ...model.env, TRAINS: "the-secret-of-trains" },
  });
  expect(status, stderr).toBe(0);
  const [{ opinions, review }] = JSON.parse(stdout).turns;
  expect(opinions[1].evidence[0].data.legs[0]).toMatchObject({ from: "Shibuya", to: "Asakusa" });
  expect(opinions[2].text).toBe("Expect rain and wind.");
  expect(review).toMatchObject({ outcome: "agreed", rounds: 2 });
  expect(review.critiques.filter(({ round }) => round === 1)).toHaveLength(6);
  expect(review.critiques).toContainEqual(expect.objectContaining({ verdict: "object", reply: "I added the wind." }));
  expect(stdout + stderr).not.toContain("the-secret-of-trains");
});
