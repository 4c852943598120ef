import { userInfo } from "node:os";
import type { Case } from "../contracts/case.ts";
import { CaseQuery } from "../contracts/case-requests.ts";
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

export const decide = (id: string, verdict: string, options: Output & { note?: string; by?: string }) =>
  withCases(async (cases) => {
    const { note, by = userName() } = options;
    report(await cases.decide(id, { verdict, note, by }), options);
  });

export const stop = (action: "hold" | "cancel", id: string, output: Output) =>
  withCases(async (cases) => report(await cases[action](id), output));

export async function resume(id: string, output: Output): Promise<void> {
  const { configureModels } = await import("../model/configure-models.ts");
  await withCases(async (cases) => followTurn(cases, await cases.resume(id), output), await configureModels());
}

export const remove = (id: string) =>
  withCases(async (cases) => {
    await cases.delete(id);
    print(`Case ${id} is deleted.`);
  });

function report(current: Case, { json }: Output): void {
  if (json) printJson(current);
  else print(`Case ${current.id} is ${current.status}.`);
}

/** A container's user may have no name. */
function userName(): string {
  try {
    return userInfo().username;
  } catch {
    return "local";
  }
}
