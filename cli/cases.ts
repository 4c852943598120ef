import { userInfo } from "node:os";
import { STATES } from "../cases/actions.ts";
import type { Case } from "../contracts/case.ts";
import { CaseQuery } from "../contracts/case-requests.ts";
import { PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { followTurn } from "./follow-turn.ts";
import { plain, print, printJson, printProgress, showMarkdown, table } from "./terminal.ts";
import { withCases } from "./with-cases.ts";

interface Output {
  json?: boolean;
}

export async function list(words: string[], { json, ...filter }: Output): Promise<void> {
  const query = parseWith(CaseQuery, { ...filter, q: words.join(" ") }, "bad_request", "cases list");
  await withCases(async (cases) => {
    const page = await cases.list(query);
    if (json) return printJson(page);
    if (page.cases.length === 0) return printProgress("No cases found.");
    const rows = page.cases.map(({ id, status, team, updatedAt, title }) => [
      id,
      status,
      team,
      // Sweden writes times as YYYY-MM-DD hh:mm.
      new Date(updatedAt).toLocaleString("sv-SE", { dateStyle: "short", timeStyle: "short" }),
      plain(title).replace(/\s+/g, " "),
    ]);
    print(table([["Case", "Status", "Team", "Updated", "Title"], ...rows]));
    if (page.next) printProgress(`For more, add --cursor ${page.next}`);
  });
}

export const show = (id: string, { json }: Output) =>
  withCases(async (cases) => {
    if (json) printJson(await cases.get(id));
    else print(showMarkdown(await cases.exportMarkdown(id)).trimEnd());
  });

export const decide = (
  id: string,
  verdict: string,
  options: Output & { amount?: string; note?: string; by?: string },
) =>
  withCases(async (cases) => {
    const { amount, note, by = userName() } = options;
    const decision = { verdict, note, by, amount: amount === undefined ? undefined : parseAmount(amount) };
    report(await cases.decide(id, decision), options);
  });

/** A comma may only part thousands, since "1,50" could be read in two ways. */
function parseAmount(text: string): number {
  if (/^(\d{1,15}|[1-9]\d{0,2}(,\d{3}){1,4})(\.\d+)?$/.test(text)) return Number(text.replaceAll(",", ""));
  throw new PlenumError("bad_request", `--amount is "${text}". Give a number with no currency, such as 1400.50.`);
}

export const stop = (action: "hold" | "cancel", id: string, output: Output) =>
  withCases(async (cases) => report(await cases[action](id), output));

export async function resume(id: string, output: Output): Promise<void> {
  const { prepareModels } = await import("./prepare-models.ts");
  await withCases(
    async (cases) => followTurn(cases, await cases.resume(id), output),
    await prepareModels({ offer: false }),
  );
}

export const remove = (id: string) =>
  withCases(async (cases) => {
    await cases.delete(id);
    print(`Case ${id} is deleted.`);
  });

function report(current: Case, { json }: Output): void {
  if (json) printJson(current);
  else print(`Case ${current.id} ${STATES[current.status]}.`);
}

/** A container's user may have no name. */
function userName(): string {
  try {
    return userInfo().username;
  } catch {
    return "local";
  }
}
