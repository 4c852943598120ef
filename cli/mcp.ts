import { Writable } from "node:stream";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { openCases } from "../cases/open-cases.ts";
import { messageOf } from "../contracts/errors.ts";
import { PACKAGE_VERSION } from "../documents/package-root.ts";
import { configureModels } from "../model/configure-models.ts";
import { serveTeams } from "../server/served-teams.ts";
import { offerTeam } from "./mcp/offer-team.ts";
import { plain, printProgress } from "./terminal.ts";

/** Serves one MCP client until it closes standard input, or a signal comes. Calls still under way are canceled. */
export async function mcp({ team: chosen }: { team?: string[] }): Promise<void> {
  const protocol = reserveStdout();
  const teams = await serveTeams(chosen);
  const cases = await openCases({ models: await configureModels(), teams: teams.find });
  const server = new McpServer({ name: "plenum", version: PACKAGE_VERSION });
  const calls = new Set<Promise<unknown>>();
  try {
    for (const name of teams.names()) {
      await teams
        .find(name)
        .then((team) => offerTeam(server, team, cases, calls))
        .catch((error) => printProgress(plain(`plenum: the ${name} team is not offered: ${messageOf(error)}`)));
    }
    const stopped = new Promise<unknown>((resolve) => {
      server.server.onclose = () => resolve(null);
      process.stdin.once("end", resolve);
      process.once("SIGINT", resolve).once("SIGTERM", resolve);
    });
    await server.connect(new StdioServerTransport(process.stdin, protocol));
    if (process.stdin.isTTY) printProgress("This command is for an MCP client to start. Ctrl-C stops it.");
    await stopped;
    await server.close();
    await Promise.allSettled(calls);
  } finally {
    await cases.close();
  }
}

/** Gives the only stream that reaches stdout. What a team's tools print goes to stderr. */
function reserveStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk, _encoding, done) => write(chunk, done) });
}
