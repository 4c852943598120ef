// The commands that look back over many cases.
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { reportAgreement } from "../cases/agreement.ts";
import { listSheet } from "../cases/case-sheet.ts";
import { damaged } from "../cases/store/database.ts";
import { AgreementQuery, ReportQuery } from "../contracts/agreement.ts";
import { CaseQuery } from "../contracts/case-requests.ts";
import { messageOf, PlenumError, toFailure } from "../contracts/errors.ts";
import type { Language } from "../contracts/language.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { plain } from "../model/plain.ts";
import { reportFailure } from "./report-error.ts";
import { showAgreement } from "./show-agreement.ts";
import { print, printJson } from "./terminal.ts";
import { withCases } from "./with-cases.ts";

const onDamaged = (id: string) => reportFailure(toFailure(damaged(id)));

export async function report({
  json,
  cases: everyCase,
  ...filter
}: {
  json?: boolean;
  cases?: boolean;
}): Promise<void> {
  const query = parseWith(ReportQuery, filter, "bad_request", "cases report");
  await withCases(async (cases) => {
    const found = await reportAgreement(cases, query);
    if (json) printJson(found);
    else print(found.teams.length ? showAgreement(found, everyCase) : noneDecided(query));
    found.damaged.forEach(onDamaged);
  });
}

const noneDecided = ({ team, from, to }: AgreementQuery) =>
  plain(
    `No case${team ? ` of the team "${team}"` : ""} was decided${from || to ? " in that period" : ""}. ` +
      'Decide cases in the console, or with "plenum cases decide".',
  );

export async function exportScenarios(folder: string, filter: object): Promise<void> {
  const query = parseWith(AgreementQuery, filter, "bad_request", "cases scenarios");
  const { scenariosOfCases } = await import("../scenarios/scenarios-of-cases.ts");
  async function write(path: string, content: string | Uint8Array): Promise<void> {
    await mkdir(dirname(join(folder, path)), { recursive: true, mode: 0o700 })
      .then(() => writeFile(join(folder, path), content, { mode: 0o600 }))
      .catch((error) => {
        throw new PlenumError("bad_request", `${join(folder, path)} cannot be written (${messageOf(error)}).`);
      });
  }
  await withCases(async (cases) => {
    const count = { all: 0, kept: 0, agreed: 0, advised: 0 };
    for await (const { decided, path, text, files } of scenariosOfCases(cases, query, { onDamaged })) {
      count.all++;
      count.advised += Number(decided.recommendation !== null);
      count.agreed += Number(decided.recommendation === decided.decision.verdict);
      // An existing scenario is kept, since someone may have added expectations to it.
      if (existsSync(join(folder, path))) count.kept++;
      else {
        for (const file of files) await write(file.path, await file.read());
        await write(path, text);
      }
    }
    if (count.all === 0) return print(`${noneDecided(query)} Only a team with stances gives scenarios.`);
    const kept = count.kept ? ` Scenarios that were there already, and are unchanged: ${count.kept}.` : "";
    print(plain(`Scenarios written to ${folder}: ${count.all - count.kept}.${kept}`));
    const rate = count.advised === count.all ? ` --pass-rate ${Math.floor((100 * count.agreed) / count.all)}%` : "";
    if (count.advised) print(`The team recommended what was decided in ${count.agreed} of ${count.advised}.`);
    print(plain(`To test a change on them: plenum scenarios ${JSON.stringify(folder)} --require-model${rate}`));
  });
}

export async function exportSheet(words: string[], { out, language, ...filter }: { out: string; language?: Language }) {
  const query = parseWith(CaseQuery, { ...filter, q: words.join(" ") }, "bad_request", "cases sheet");
  const { consoleUrl, openSheetFile } = await import("./sheet-file.ts");
  const output = await openSheetFile(out);
  await withCases(async (cases) => {
    const sheet = await listSheet(cases, query, { consoleUrl: consoleUrl(), language });
    await output.write(sheet);
    print(plain(`Cases written to ${out}: ${sheet.rows.length}`));
  });
}
