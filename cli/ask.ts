import { basename, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { PlenumError } from "../contracts/errors.ts";
import { decodeText } from "../documents/decode-text.ts";
import { readUpload } from "../documents/read-text-file.ts";
import { configureModels } from "../model/configure-models.ts";
import { followTurn } from "./follow-turn.ts";
import { withCases } from "./with-cases.ts";

interface AskOptions {
  team: string;
  /** `--team` was on the command line. */
  teamGiven: boolean;
  review?: boolean;
  only?: string[];
  attach?: string[];
  case?: string;
  json?: boolean;
}

export async function ask(
  argument: string,
  { team, teamGiven, review, only, attach = [], case: id, json }: AskOptions,
): Promise<void> {
  const request = argument === "-" ? decodeText("Standard input", await buffer(process.stdin)) : argument;
  const files = await Promise.all(attach.map((path) => readUpload(resolve(path), "bad_request")));
  const models = await configureModels();
  await withCases(async (cases) => {
    const own = id && teamGiven && (await cases.get(id)).team;
    if (own && own !== basename(resolve(team))) {
      throw new PlenumError(
        "bad_request",
        `Case ${id} belongs to the ${own} team, not to ${team}. Leave out --team, or start a new case.`,
      );
    }
    const turn = { request, review, only, files };
    await followTurn(cases, await (id === undefined ? cases.create({ team, ...turn }) : cases.followUp(id, turn)), {
      json,
    });
  }, models);
}
