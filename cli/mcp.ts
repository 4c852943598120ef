import { Writable } from "node:stream";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { MAX_MESSAGE_BYTES } from "../a2a-servers/read-json.ts";
import { openCases } from "../cases/open-cases.ts";
import { messageOf } from "../contracts/errors.ts";
import { PACKAGE_VERSION } from "../documents/package-root.ts";
import { configureModels } from "../model/configure-models.ts";
import { serveTeams } from "../server/served-teams.ts";
import { containTools } from "../tools/contain-tools.ts";
import { offerTeam } from "./mcp/offer-team.ts";
import { plain, printProgress } from "./terminal.ts";

/** Serves one MCP client until it closes standard input, or a signal comes. Calls still under way are canceled. */
export async function mcp({ team: chosen }: { team?: string[] }): Promise<void> {
  const protocol = reserveStdout();
  containTools((error) => printProgress(plain(`plenum: ${error.message}`)));
  const teams = await serveTeams(chosen);
  const cases = await openCases({ models: await configureModels(), teams: teams.find });
  const server = new McpServer({ name: "plenum", version: PACKAGE_VERSION });
  const calls = new Set<Promise<unknown>>();
  try {
    for (const listed of await teams.list()) {
      // A team that is still loading is added later, and the client is told.
      const offering = Promise.resolve("team" in listed ? listed.team : teams.find(listed.name))
        .then((team) => offerTeam(server, team, cases, calls))
        .catch((error) => printProgress(plain(`plenum: the ${listed.name} team is not offered: ${messageOf(error)}`)));
      if ("team" in listed) await offering;
    }
    const stopped = new Promise<unknown>((resolve) => {
      server.server.onclose = () => resolve(null);
      process.stdin.once("end", resolve);
      process.once("SIGINT", resolve).once("SIGTERM", resolve);
    });
    await server.connect(new StdioServerTransport(process.stdin, protocol, { maxBufferSize: MAX_MESSAGE_BYTES }));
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
