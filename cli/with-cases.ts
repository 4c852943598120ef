import type { Cases } from "../cases/cases.ts";
import { openCases } from "../cases/open-cases.ts";
import type { Models } from "../model/model.ts";
import { findListedTeam, findTeam } from "../team-files/find-team.ts";

/** Opens the cases for one command, and closes them afterwards. A command that runs no turn can leave out `models`. */
export async function withCases(use: (cases: Cases) => Promise<void>, models: Models = () => null): Promise<void> {
  const cases = await openCases({ models, teams: findListedTeam, teamToOpen: findTeam });
  try {
    await use(cases);
  } finally {
    await cases.close();
  }
}
