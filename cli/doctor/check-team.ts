import { cardOf } from "../../a2a-servers/consult-specialist.ts";
import { unreadPages } from "../../documents/unread-pages.ts";
import { runTurn } from "../../graphs/run-turn.ts";
import type { Team } from "../../team-files/team.ts";
import { serverTools } from "../../tools/mcp/server-tools.ts";
import { pickServerTools } from "../../tools/resolve-tools.ts";
import { counted } from "../terminal.ts";
import { type Check, check, fail, ok, warn } from "./check.ts";

const CARD_SECONDS = 15;

export async function* checkTeam(team: Team): AsyncGenerator<Check> {
  yield await check("tools", (signal) => checkTools(team, signal));

  for (const server of team.resources.mcpServers.values()) {
    yield await check(`mcp ${server.name}`, async (signal) => {
      const tools = await serverTools(server, signal);
      const problems = team.specialists.flatMap((one) =>
        [...one.grounding, ...one.tools]
          .filter((name) => name.startsWith(`${server.name}/`))
          .map((name) => [name, pickServerTools(tools, name, one.grounding.includes(name)).error])
          .flatMap(([name, error]) => (error ? `${one.name} cannot use ${name}: ${error}.` : [])),
      );
      return problems.length ? fail(problems.join(" ")) : ok(`it offers ${counted(tools.length, "tool")}`);
    });
  }

  const libraries = [...team.resources.libraries.values()];
  const documents = [
    ...new Map(libraries.flatMap(({ documents }) => documents).map((one) => [`${one.name} ${one.hash}`, one])).values(),
  ];
  const unread = documents.flatMap(unreadPages).map(({ text }) => text);
  if (libraries.length) {
    const readable = documents.filter(({ error }) => !error).length;
    const outcome = readable < documents.length ? fail : unread.length ? warn : ok;
    yield {
      name: "documents",
      ...outcome(`${counted(readable, "document")} read${unread.length ? `. ${unread.join(" ")}` : ""}`),
    };
  }

  for (const specialist of team.specialists.filter(({ remote }) => remote)) {
    const describe = async (signal: AbortSignal) =>
      ok(`its Agent Card says "${(await cardOf(team, specialist, signal)).name}"`);
    yield await check(`remote ${specialist.name}`, describe, CARD_SECONDS);
  }
}

/**
 * Runs a turn with no model. That runs the grounding tools, which only read, and no tool that could have a side effect.
 */
async function checkTools(team: Team, signal: AbortSignal) {
  const specialists = team.specialists.filter(({ remote }) => !remote).map((one) => ({ ...one, critic: false }));
  if (specialists.length === 0) return ok("none");
  const turn = await runTurn({
    team: { ...team, specialists },
    models: () => null,
    request: team.examples[0] ?? specialists[0]?.examples[0] ?? team.description,
    only: specialists.map(({ name }) => name),
    decision: false,
    signal,
  });
  const calls = turn.tasks.flatMap(({ toolCalls }) => toolCalls);
  const problems = [
    ...turn.attention.filter(({ kind }) => kind === "tool_failed").map(({ text }) => text),
    ...turn.opinions.flatMap(({ agent, error }) => (error ? `${agent}: ${error.message}` : [])),
  ];
  if (problems.length || turn.error) return fail(problems.join(" ") || `${turn.error?.message}`);
  const ran = new Set(calls.flatMap(({ tool, action }) => (action ? [] : tool)));
  const proposed = turn.actions.map(({ tool }) => tool);
  const rest = new Set([...specialists.flatMap(({ tools }) => tools), ...proposed].filter((name) => !ran.has(name)));
  const parts = [ran.size && `ran ${[...ran].join(", ")}`, rest.size && `loaded ${[...rest].join(", ")} (not run)`];
  return ok(parts.filter(Boolean).join("; ") || "none");
}
