// Runs the Python peers in peers/, in the environments that .ci/peers installs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { instanceOf, textEvents } from "../../support/model-server.ts";

const PEERS =
  process.env.TEST_PEERS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "plenum", "peers");

/** `command` is the environment, the script and its arguments, with spaces between. */
function spawnPeer(command, more = [], env = {}) {
  const [environment, script, ...args] = command.split(" ");
  const python = join(PEERS, environment, "bin", "python");
  if (!existsSync(python)) throw new Error(`${python} is missing. Run .ci/peers, or set TEST_PEERS to its folder.`);
  const file = fileURLToPath(new URL(`peers/${script}.py`, import.meta.url));
  const child = spawn(python, ["-B", file, ...args, ...more], { env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

/** The address that a server prints once it listens. */
export async function addressOf(child) {
  const errors = text(child.stderr);
  const [printed] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
  return /http:\S+/.exec(printed)?.[0] ?? Promise.reject(new Error(await errors));
}

export const startPeer = (...args) => addressOf(spawnPeer(...args));

/** The JSON that a client prints. */
export async function runPeer(...args) {
  const child = spawnPeer(...args);
  const [[status], printed, errors] = await Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  if (status !== 0) throw new Error(errors);
  return JSON.parse(printed);
}

/** A model's reply for Agent Framework, which needs `created` and does not always ask for a stream. */
export function frameworkReply({ body }, message) {
  const about = { id: "reply", created: 1, model: body.model };
  if (body.stream)
    return { events: textEvents(message.content.split(/(?= )/)).map((event) => ({ ...about, ...event })) };
  const choice = {
    index: 0,
    message: { role: "assistant", ...message },
    finish_reason: message.tool_calls ? "tool_calls" : "stop",
  };
  return {
    status: 200,
    body: { ...about, object: "chat.completion", choices: [choice] },
  };
}

/** The travel team's form, as a model fills it in for a trip from Shibuya to Asakusa. */
export function shibuyaToAsakusa(schema) {
  const json = instanceOf(schema);
  json.facts.places = { Shibuya: "from", Asakusa: "to" };
  return { json };
}
