import { Writable } from "node:stream";
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { MAX_MESSAGE_BYTES } from "../a2a-servers/read-json.ts";
import { openCases } from "../cases/open-cases.ts";
import { LOCAL } from "../cases/store/access.ts";
import { messageOf } from "../contracts/errors.ts";
import { PACKAGE_VERSION } from "../documents/package-root.ts";
import { configureModels } from "../model/configure-models.ts";
import { plain } from "../model/plain.ts";
import { serveTeams } from "../server/served-teams.ts";
import { containTools } from "../tools/contain-tools.ts";
import { offerTeam } from "./mcp/offer-team.ts";
import { printProgress } from "./terminal.ts";

const warn = (problem: string) => printProgress(plain(`plenum: ${problem}`));

/** Serves one MCP client until it closes standard input, or a signal comes. Calls still under way are canceled. */
export async function mcp({ team: chosen }: { team?: string[] }): Promise<void> {
  const protocol = reserveStdout();
  containTools((error) => warn(error.message));
  const teams = await serveTeams(chosen);
  const stored = await openCases({ models: await configureModels(), teams: teams.find });
  // The client is a model, which has not signed in. It must not reach the cases of those who have.
  const cases = stored.as({ name: LOCAL, lead: false });
  const calls = new Set<Promise<unknown>>();
  try {
    const listed = await teams.list();
    /** The library asks for a server once it knows which revision of the protocol the client speaks. */
    async function makeServer(): Promise<McpServer> {
      const server = new McpServer({ name: "plenum", version: PACKAGE_VERSION }, { capabilities: { tools: {} } });
      for (const each of listed) {
        const offering = Promise.resolve("team" in each ? each.team : teams.find(each.name))
          .then((team) => offerTeam(server, team, cases, calls))
          .catch((error) => warn(`the ${each.name} team is not offered: ${messageOf(error)}`));
        // A team that is still loading is added later, and the client is told.
        if ("team" in each) await offering;
      }
      return server;
    }
    const transport = new StdioServerTransport(process.stdin, protocol, { maxBufferSize: MAX_MESSAGE_BYTES });
    const stopped = new Promise<unknown>((resolve) => {
      // The transport pauses standard input when it closes by itself, as after a message that is too large.
      process.stdin.once("end", resolve).once("pause", resolve);
      process.once("SIGINT", resolve).once("SIGTERM", resolve);
    });
    const serving = serveStdio(makeServer, { transport, onerror: (error) => warn(error.message) });
    if (process.stdin.isTTY) printProgress("This command is for an MCP client to start. Ctrl-C stops it.");
    await stopped;
    await serving.close();
    await Promise.allSettled(calls);
  } finally {
    await cases.close();
  }
}

/** Gives a stream to stdout for the protocol, and sends all else that is printed, as by a team's tools, to stderr. */
function reserveStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk, _encoding, done) => write(chunk, done) });
}
