import type { Batch, BatchRow, RowOutcome } from "../../contracts/batch.ts";
import type { Case, CaseStatus } from "../../contracts/case.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { phrase } from "../../contracts/language.ts";
import { type Line, lineOf, type SheetSettings, sheetOf } from "../case-sheet.ts";
import type { Cases } from "../cases.ts";
import { eachCase, readOneOfMany } from "../each-case.ts";
import { wordFor } from "../sheet-words.ts";
import type { Sheet } from "../write-sheet.ts";

const STILL_OPEN: CaseStatus[] = ["running", "awaiting_decision", "on_hold", "failed"];

const repeats = phrase<number>({
  en: (row) => `It asks for the same as row ${row}, and has a case of its own.`,
  ja: (row) => `${row}行目と同じ内容ですが、別の案件として扱いました。`,
  ko: (row) => `${row}행과 내용이 같지만 별도의 케이스로 처리했습니다.`,
});
const hasNamesake = phrase<string>({
  en: (ids) => `Another open case has this title. If the row was edited since, cancel that one: ${ids}`,
  ja: (ids) => `同じタイトルの未完了の案件があります。行を修正した場合は、そちらを中止してください: ${ids}`,
  ko: (ids) => `제목이 같은 미결 케이스가 있습니다. 행을 수정했다면 그 케이스를 취소하세요: ${ids}`,
});
const wasDecided = phrase<string>({
  en: (ids) => `A case with this title has been decided already. Check that this one is not the same: ${ids}`,
  ja: (ids) => `同じタイトルの案件がすでに決定されています。重複していないか確認してください: ${ids}`,
  ko: (ids) => `제목이 같은 케이스가 이미 결정되었습니다. 중복이 아닌지 확인하세요: ${ids}`,
});
const wasReassigned = phrase<string>({
  en: (name) => `The sheet names ${name}, but the case has been reassigned since.`,
  ja: (name) => `シートの担当者は${name}ですが、その後に担当が変更されています。`,
  ko: (name) => `시트의 담당자는 ${name}이지만 그 뒤에 담당자가 바뀌었습니다.`,
});

/** The current state of a row. `remarks` are not failures, but the reader should know of them. */
export interface RowResult {
  row: BatchRow;
  status: CaseStatus | "refused" | "stopped" | "not_started";
  line: Line;
  remarks: string[];
}

export async function resultsOf(
  cases: Cases,
  { team, rows, outcomes }: { team: string; rows: BatchRow[]; outcomes: RowOutcome[] },
  settings: SheetSettings,
): Promise<RowResult[]> {
  const { language } = settings;
  const byRow = new Map(outcomes.map((outcome) => [outcome.row, outcome]));
  const results: RowResult[] = [];
  for (const row of rows) {
    settings.signal?.throwIfAborted();
    const { case: id, error = row.error?.message } = byRow.get(row.row) ?? {};
    const found = id === undefined ? undefined : await readOneOfMany(cases, id);
    const [current, problem] = found instanceof PlenumError ? [undefined, found.message] : [found, error];
    const status = statusOf(current, problem);
    const own = current ? lineOf(current, settings) : { title: row.title, assignee: row.assignee };
    const line = { ...own, row: row.row, status: wordFor(status, language), ...(problem && { problem }) };
    const isReassigned = current && !problem && row.assignee && row.assignee !== current.assignee;
    const remarks = [
      ...(row.sameAs && current ? [repeats(language, row.sameAs)] : []),
      ...(isReassigned ? [wasReassigned(language, row.assignee ?? "")] : []),
    ];
    results.push({ row, status, line, remarks });
  }
  for (const [result, ids] of await namesakesOf(cases, team, results, STILL_OPEN))
    result.remarks.push(hasNamesake(language, ids.join(", ")));
  // If this team's cases await decisions, a case that is done has been decided. Deciding its twin too could pay a claim
  // twice.
  if (results.some(({ status }) => status === "awaiting_decision")) {
    for (const [result, ids] of await namesakesOf(cases, team, results, ["done"]))
      if (result.status === "awaiting_decision") result.remarks.push(wasDecided(language, ids.join(", ")));
  }
  return results;
}

function statusOf(current: Case | undefined, problem: string | undefined): RowResult["status"] {
  if (!current) return problem ? "refused" : "not_started";
  return current.status === "running" && problem ? "stopped" : current.status;
}

/**
 * Finds other cases that have a row's title. An edited row gets a new case, and only the title links it to its old one.
 */
async function namesakesOf(
  cases: Cases,
  team: string,
  results: RowResult[],
  statuses: CaseStatus[],
): Promise<Map<RowResult, string[]>> {
  const opened = results.filter(({ line }) => line.case);
  const own = new Set(opened.map(({ line }) => line.case));
  const byTitle = new Map<unknown, RowResult | null>();
  // A title that several rows share is ignored.
  for (const result of opened) byTitle.set(result.line.title, byTitle.has(result.line.title) ? null : result);
  const found = new Map<RowResult, string[]>();
  for (const status of statuses) {
    for await (const { id, title } of eachCase(cases, { team, status })) {
      const result = own.has(id) ? null : byTitle.get(title);
      if (result) found.set(result, [...(found.get(result) ?? []), id]);
    }
  }
  return found;
}

/**
 * Columns that the team did not read are copied in beside the title, so that a claim's own number stays with its
 * result.
 */
export function resultSheet(
  { columns }: Pick<Batch, "columns">,
  results: RowResult[],
  language: SheetSettings["language"],
): Sheet {
  const lines = results.map(({ line, remarks }) => ({
    ...line,
    attention: [...remarks, line.attention].filter(Boolean).join("\n"),
  }));
  const first = ["row", "title"] as const;
  const { headings, rows } = sheetOf([...first], lines, language);
  const others = columns
    .filter(({ use }) => !use)
    .map(({ heading }, at) => ({ heading, at }))
    .filter(({ heading, at }) => heading || results.some(({ row }) => row.others[at]));
  const isTaken = (heading: string) => headings.some((own) => own.toLowerCase() === heading.toLowerCase());
  const named = others.map(({ heading }) =>
    isTaken(heading) ? `${heading} (${wordFor("input", language)})` : heading,
  );
  return {
    headings: headings.toSpliced(first.length, 0, ...named),
    rows: rows.map((cells, index) =>
      cells.toSpliced(first.length, 0, ...others.map(({ at }) => asWritten(results[index]?.row.others[at] ?? ""))),
    ),
  };
}

/** A plain number is written as a number, so that it can be summed. One that would change, such as 007, stays text. */
const asWritten = (text: string) =>
  /^-?[\d.]{1,11}$/.test(text) && String(Number(text)) === text ? Number(text) : text;
