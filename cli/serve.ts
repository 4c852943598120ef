import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { isLoopback } from "../a2a-servers/guard.ts";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { identifyByToken } from "../server/callers.ts";
import { type AppOptions, containToolsAndLog, createApp } from "../server/create-app.ts";
import { createLog } from "../server/log.ts";
import { notFound } from "../server/mount-routes.ts";
import { findTeam } from "../team-files/find-team.ts";
import { prepareModels } from "./prepare-models.ts";

/** Kubernetes kills a process 30 s after SIGTERM. */
const DRAIN_MS = 25_000;
/**
 * This is longer than a load balancer keeps an idle connection, so the balancer never uses one that is about to close.
 */
const KEEP_ALIVE_MS = 65_000;

interface ServeOptions {
  port: string;
  host: string;
  team?: string[];
  only?: string;
}

/** Resolves once a signal has stopped the server. */
export async function serve({ port, host, team: teams, only }: ServeOptions): Promise<void> {
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535) {
    throw new PlenumError("bad_settings", `--port is "${port}". Give a number up to 65535, or 0 for any free port.`);
  }
  if (!isLoopback(host) && !identifyByToken(process.env.PLENUM_TOKENS)) {
    throw new PlenumError(
      "bad_settings",
      `--host ${host} would open every case to the network. Set PLENUM_TOKENS to name:secret, or leave out --host.`,
    );
  }
  const log = createLog();
  // This comes before any team is loaded, since loading runs the top level of its tools module.
  containToolsAndLog(log);
  // The port is opened first, because an app takes over waiting cases as soon as it is created.
  const server = await listen(Number(port), host);
  try {
    const starting = startApp({ teams, only, log });
    server.on("request", (request, response) => starting.then((app) => app(request, response)).catch(() => {}));
    const app = await starting;
    const stopped = nextSignal();
    const url = urlOf(server);
    log.info({ url, host }, "Listening");
    console.log(only ? `${only} is an A2A agent at ${url}` : `Plenum is at ${url}`);

    log.info({ signal: await stopped }, "Draining. Send the signal again to stop at once.");
    server.close();
    await Promise.race([app.close(DRAIN_MS), nextSignal().then(() => app.close())]);
  } finally {
    server.close().closeAllConnections();
  }
}

/** A mistake in a team is reported before a model is downloaded or loaded. */
async function startApp(options: Pick<AppOptions, "only" | "log"> & { teams?: string[] }) {
  for (const team of options.teams ?? []) await findTeam(team);
  // The app finds the same embedded engine, with its model already loaded.
  await prepareModels();
  return (await createApp(options)).use(notFound);
}

async function listen(port: number, host: string): Promise<Server> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  try {
    await once(server.listen(port, host.replace(/^\[(.*)\]$/, "$1")), "listening");
    return server;
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const message = isTaken
      ? `Port ${port} is in use. Stop the program that uses it, or choose another with --port.`
      : `Cannot listen on ${host}, port ${port} (${messageOf(error)}). Check --host and --port.`;
    throw new PlenumError("bad_settings", message, { cause: error });
  }
}

/** Returns an address that a browser can open. A server on every interface is shown as 127.0.0.1. */
function urlOf(server: Server): string {
  const { address, port } = server.address() as AddressInfo;
  const host = ["0.0.0.0", "::"].includes(address) ? "127.0.0.1" : address;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

const nextSignal = () => new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
