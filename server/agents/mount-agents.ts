import { setTimeout as sleep } from "node:timers/promises";
import type { Express, Request, RequestHandler } from "express";
import { asksForCard, hostAgents, sendCard } from "../../a2a-servers/hosting/host-agents.ts";
import type { Models } from "../../model/model.ts";
import { callerOf } from "../callers.ts";
import { reportError } from "../log.ts";
import type { Mounting } from "../mount-routes.ts";
import type { ServedTeams } from "../served-teams.ts";
import { CaseAgent } from "./case-agent.ts";
import { cardFacts, findAgent } from "./find-agent.ts";
import { SupervisorTasks } from "./supervisor-tasks.ts";

interface Serving extends Mounting {
  teams: ServedTeams;
  models: Models;
  needsToken: boolean;
  /** With `--only`, the one agent that is served, as `<team>.<name>`. */
  alone: string | undefined;
}

/** Serves every team at /agents/<team> and every specialist at /agents/<team>.<name>. Only cards need no token. */
export function mountAgents(
  app: Express,
  { casesFor, teams, models, guards, log, publicUrl, needsToken, alone }: Serving,
) {
  const answer = hostAgents({ report: (error) => reportError(error, log), withFiles: true });
  const supervisorTasks = new SupervisorTasks(models);
  const calls = new Set<Promise<void>>();
  const nameIn = ({ params }: Request) => String(params.agent ?? alone);

  const card: RequestHandler = async (request, response, next) => {
    if (!asksForCard(request)) return next();
    const name = nameIn(request);
    const prefix = request.baseUrl.replace(/\/agents\/[^/]+$/i, "");
    const base = publicUrl?.replace(/\/+$/, "") ?? `${request.protocol}://${request.get("host")}${prefix}`;
    const url = `${base}/agents/${encodeURIComponent(name)}`;
    sendCard(request, response, { ...cardFacts(await findAgent(teams, name, alone)), url, needsToken });
  };
  const call: RequestHandler = async (request, response) => {
    const found = await findAgent(teams, nameIn(request), alone);
    const caller = callerOf(response).name;
    const ofCases = new CaseAgent(casesFor(response), found.team.name, found.specialist?.name ?? "", caller);
    response.set("Cache-Control", "no-store");
    const answering = answer(request, response, supervisorTasks.offer(ofCases, found, caller));
    calls.add(answering);
    await answering.finally(() => calls.delete(answering));
  };
  app.use("/agents/:agent", ...guards.origin, card, guards.caller, call);
  if (alone) app.use(...guards.origin, card).post("/", guards.caller, call);

  return {
    calls,
    /** Waits up to `graceMs` for other supervisors' tasks. No case stores them here, so stopping would lose them. */
    drain: (graceMs: number) => Promise.race([supervisorTasks.drain(), sleep(graceMs, null, { ref: false })]),
  };
}
