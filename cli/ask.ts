import { basename, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { PlenumError } from "../contracts/errors.ts";
import { caseLanguage } from "../contracts/language.ts";
import type { SummaryStyle } from "../contracts/team.ts";
import { decodeText } from "../documents/decode-text.ts";
import { readUploads } from "../documents/read-text-file.ts";
import { planTurn } from "../graphs/plan-turn.ts";
import { findFolder, findTeam } from "../team-files/find-team.ts";
import { followTurn } from "./follow-turn.ts";
import { prepareModels } from "./prepare-models.ts";
import { rethrowIn } from "./report-error.ts";
import { showReading } from "./show-progress.ts";
import { withCases } from "./with-cases.ts";

interface AskOptions {
  team: string;
  /** `--team` was on the command line. */
  teamGiven: boolean;
  review?: boolean;
  only?: string[];
  attach?: string[];
  encoding?: string;
  fact?: Record<string, string>;
  summary?: SummaryStyle;
  case?: string;
  json?: boolean;
}

export async function ask(argument: string, options: AskOptions): Promise<void> {
  const request = argument === "-" ? decodeText("Standard input", await buffer(process.stdin)) : argument;
  await askTeam(request, options, argument !== "-").catch((error) => rethrowIn(caseLanguage(request), error));
}

/** `mayPrompt` is false if standard input has been used up, so that nobody can answer a question. */
async function askTeam(request: string, options: AskOptions, mayPrompt: boolean): Promise<void> {
  const { team, teamGiven, review, only, attach = [], encoding, fact: facts, summary, case: id, json } = options;
  const files = await readUploads(attach);
  // A mistake in the command is reported before a model is downloaded or loaded.
  if (id === undefined) planTurn({ team: await findTeam(team), models: () => null, request, only, facts });
  else await withCases(async (cases) => checkOwnTeam(await cases.info(id), teamGiven ? team : undefined));
  const models = await prepareModels({ offer: mayPrompt });
  await withCases(async (cases) => {
    const started = await showReading(caseLanguage(request), (onProgress) => {
      const turn = { request, review, only, facts, summary, files, encoding, onProgress };
      return id === undefined ? cases.create({ team, ...turn }) : cases.followUp(id, turn);
    });
    await followTurn(cases, started, { json });
  }, models);
}

function checkOwnTeam({ id, team: own }: { id: string; team: string }, given: string | undefined): void {
  if (given === undefined || own === basename(resolve(findFolder(given) ?? given))) return;
  throw new PlenumError(
    "bad_request",
    `Case ${id} belongs to the ${own} team, not to ${given}. Leave out --team, or start a new case.`,
  );
}
