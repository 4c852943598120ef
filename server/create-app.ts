import { setTimeout as sleep } from "node:timers/promises";
import express, { type Express, type Response } from "express";
import helmet from "helmet";
import type { Logger } from "pino";
import { z } from "zod";
import { guardOrigin } from "../a2a-servers/guard.ts";
import type { Cases, CasesOptions } from "../cases/cases.ts";
import { openCases } from "../cases/open-cases.ts";
import { readTokens } from "../cases/tokens.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { configureModels, defaultEndpoint } from "../model/configure-models.ts";
import { type ModelOptions, resolveModels } from "../model/resolve-models.ts";
import type { Team } from "../team-files/team.ts";
import { containTools } from "../tools/contain-tools.ts";
import { followCaller } from "../tracing/propagation.ts";
import { nameAlone } from "./agents/find-agent.ts";
import { mountAgents } from "./agents/mount-agents.ts";
import { batchRoutes } from "./batch-routes.ts";
import { callerOf, guardCaller, type Identify, identifyByToken, readLeads, warningOnLeads } from "./callers.ts";
import { caseRoutes } from "./case-routes.ts";
import { chatRoutes } from "./chat/chat-routes.ts";
import { editorRoutes } from "./editor-routes.ts";
import { KeyedCalls } from "./keyed-calls.ts";
import { createLog } from "./log.ts";
import { mountRoutes } from "./mount-routes.ts";
import { reportRoutes } from "./report-routes.ts";
import { serveConsole } from "./serve-console.ts";
import { serveTeams } from "./served-teams.ts";
import { offeredModels, withServerRoutes } from "./server-routes.ts";
import { teamRoutes } from "./team-routes.ts";

export interface AppOptions
  extends ModelOptions,
    Pick<CasesOptions, "dataDir" | "databaseUrl" | "maxRunning" | "maxQueued"> {
  /** Teams, and names or paths as `--team` takes them. Default: the built-in teams and ./teams/*. */
  teams?: (Team | string)[];
  /** Serve this specialist of the one team over A2A, and nothing else. */
  only?: string;
  /** Your own login, in place of `PLENUM_TOKENS`. */
  identify?: Identify;
  /** With `identify`: everyone whom a case can be assigned to. Default: any name is taken. */
  people?: () => string[] | Promise<string[]>;
  /** Where people reach the app, with its path prefix. Default: `PLENUM_PUBLIC_URL`. */
  publicUrl?: string;
  /** Default: JSON lines on stderr. */
  log?: Logger;
}

export interface App extends Express {
  /** Every case. `cases.as({ name, lead })` gives those that one person may see. */
  cases: Cases;
  /** Takes no more cases, gives the running ones `graceMs` to finish, and closes. The rest resume at the next start. */
  close(graceMs?: number): Promise<void>;
}

const PublicUrl = z.url({ protocol: /^https?$/, error: "must be an address such as https://plenum.example.com" });

/** How long a closing app waits for its last replies to be written. */
const LAST_REPLIES_MS = 1000;

const SELF = "'self'";
const NONE = "'none'";
const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: NONE,
      scriptSrc: SELF,
      styleSrc: SELF,
      imgSrc: SELF,
      fontSrc: SELF,
      connectSrc: SELF,
      baseUri: NONE,
      formAction: NONE,
      frameAncestors: NONE,
    },
  },
  // Under "no-referrer", some browsers send "Origin: null" with the console's own posts.
  referrerPolicy: { policy: "same-origin" },
  xFrameOptions: { action: "deny" },
  // HSTS would apply to the whole host, which is for the certificate's owner to decide.
  strictTransportSecurity: false,
});

/** From now on, no tool can end this process, and the errors that tools leave uncaught go to the log. */
export const containToolsAndLog = (log: Logger) =>
  containTools((error) => log.error({ err: error }, "A tool failed outside its call"));

/** The API, the A2A agents, the chat routes and the console as one Express app. Listen with it, or mount it under any path. */
export async function createApp(options: AppOptions = {}): Promise<App> {
  const { env } = process;
  const { log = createLog(), identify = identifyByToken(env.PLENUM_TOKENS) } = options;
  containToolsAndLog(log);
  const address = options.publicUrl ?? (env.PLENUM_PUBLIC_URL || undefined);
  const publicUrl = parseWith(PublicUrl.optional(), address, "bad_settings", "PLENUM_PUBLIC_URL");
  const models = await resolveModels(options.models ?? (await configureModels(env)));
  const teams = await serveTeams(options.teams);
  const alone = options.only === undefined ? undefined : await nameAlone(teams, options.only);
  const onError = (error: unknown, caseId?: string) => log.error({ err: error, caseId }, "Background work failed");
  const needsToken = identify !== null;
  const leads = readLeads(env.PLENUM_LEADS);
  const named = options.identify ? null : (readTokens(env.PLENUM_TOKENS)?.map(({ name }) => name) ?? null);
  const warning = named && !alone && warningOnLeads(leads, named);
  if (warning) log.warn(warning);
  const signIn = { hasSignIn: needsToken, people: options.people ?? (() => named) };
  const cases = await openCases({ ...options, ...signIn, models, teams: teams.find, adopt: true, onError });

  const keyed = new KeyedCalls();
  const offered = () => offeredModels(models(), options.models ? undefined : defaultEndpoint(env));
  const routes = [
    ...caseRoutes,
    ...teamRoutes(teams),
    ...editorRoutes(teams, offered),
    ...chatRoutes(teams, log),
    ...batchRoutes(teams, models, publicUrl),
    ...reportRoutes,
  ];
  const status = { model: models()?.name ?? null, tokenRequired: needsToken, canCreateTeams: teams.isOpen };
  const guards = {
    origin: [securityHeaders, guardOrigin({ publicUrl }), followCaller],
    caller: guardCaller(identify, leads),
  };
  const casesFor = (response: Response) => cases.as(callerOf(response));
  const mounting = { casesFor, guards, log, publicUrl };
  const app = express().disable("x-powered-by").disable("etag");
  const agents = mountAgents(app, { ...mounting, teams, models, needsToken, alone });
  const served = withServerRoutes({ status, keyed, offered }, alone ? [] : routes);
  const calls = mountRoutes(app, served, keyed, mounting);
  if (!alone) app.use(serveConsole(guards.origin));

  const lastReplies = () =>
    Promise.race([Promise.allSettled([...calls, ...agents.calls]), sleep(LAST_REPLIES_MS, null, { ref: false })]);
  async function close(graceMs = 0) {
    await Promise.all([cases.drain(graceMs), agents.drain(graceMs)]);
    await lastReplies();
    // This ends the streams that are still open.
    await cases.close();
    await lastReplies();
  }
  return Object.assign(app, { cases, close });
}
