import { userInfo } from "node:os";
import type { Cases } from "../cases/cases.ts";
import { latestTurn } from "../cases/change-case.ts";
import { wordFor } from "../cases/sheet-words.ts";
import { actionsIn, STATES } from "../cases/transitions.ts";
import type { Action } from "../contracts/action.ts";
import { findAction } from "../contracts/action-answered.ts";
import { actionOutcome, actionState } from "../contracts/action-words.ts";
import { AuditQuery } from "../contracts/audit.ts";
import type { Case } from "../contracts/case.ts";
import { CaseQuery, CaseUpdate } from "../contracts/case-requests.ts";
import { PlenumError } from "../contracts/errors.ts";
import { labelFor, titleOf } from "../contracts/labels.ts";
import { phrase } from "../contracts/language.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { TURN_WORDS } from "../contracts/turn-words.ts";
import type { Models } from "../model/model.ts";
import { plain } from "../model/plain.ts";
import { followTurn } from "./follow-turn.ts";
import { rethrowIn } from "./report-error.ts";
import { waitingLines } from "./show-actions.ts";
import { print, printJson, printProgress, showMarkdown, table } from "./terminal.ts";
import { withCases } from "./with-cases.ts";

interface Output {
  json?: boolean;
}

interface Signed extends Output {
  by?: string;
}

const WORDS = {
  status: phrase<Case>({
    en: ({ id, status }) => `Case ${id} ${STATES[status]}.`,
    ja: ({ id, status }) => `案件 ${id} の状態: ${wordFor(status, "ja")}`,
    ko: ({ id, status }) => `케이스 ${id} 상태: ${wordFor(status, "ko")}`,
  }),
  assigned: phrase<Case>({
    en: ({ id, assignee }) => `Case ${id} is assigned to ${assignee ?? "nobody"}.`,
    ja: ({ id, assignee }) => `案件 ${id} の担当者: ${assignee ?? "なし"}`,
    ko: ({ id, assignee }) => `케이스 ${id} 담당자: ${assignee ?? "없음"}`,
  }),
  deleted: phrase<string>({
    en: (id) => `Case ${id} is deleted.`,
    ja: (id) => `案件 ${id} を削除しました。`,
    ko: (id) => `케이스를 삭제했습니다: ${id}`,
  }),
  actionFailed: phrase<Action>({
    en: ({ tool, error }) =>
      `${tool} failed: ${error}\nIf you are sure that it has not taken effect, approve it with --again.`,
    ja: ({ tool, error }) =>
      `${tool}の実行に失敗しました: ${error}\n実行されていないことを確認できたら、--again を付けて承認してください。`,
    ko: ({ tool, error }) =>
      `${tool} 실행에 실패했습니다: ${error}\n반영되지 않은 것이 확실하면 --again 옵션을 붙여 승인하세요.`,
  }),
};

const languageOf = ({ turns }: Case) => turns.at(-1)?.language;

/** Returns undefined for a case that is missing or damaged. */
const readLanguage = (cases: Cases, id: string) => cases.get(id).then(languageOf, () => undefined);

/** Runs a command that acts on one case, and words its error in that case's language. */
const onCase = (id: string, act: (cases: Cases) => Promise<void>, models?: Models) =>
  withCases((cases) => act(cases).catch(async (error) => rethrowIn(await readLanguage(cases, id), error)), models);

/**
 * Anyone who can run this command can open the database itself, so they act as a lead. The name is only for the record.
 */
const signed = (cases: Cases, { by = userName() }: Signed) => cases.as({ name: by, lead: true });

// The Swedish locale writes times as YYYY-MM-DD hh:mm.
const showTime = (at: string) => new Date(at).toLocaleString("sv-SE", { dateStyle: "short", timeStyle: "short" });
const cell = (text: string) => plain(text).replace(/\s+/g, " ");

export async function list(words: string[], { json, ...filter }: Output): Promise<void> {
  const query = parseWith(CaseQuery, { ...filter, q: words.join(" ") }, "bad_request", "cases list");
  await withCases(async (cases) => {
    const page = await cases.list(query);
    if (json) return printJson(page);
    if (page.cases.length === 0) return printProgress("No cases found.");
    const ifAssigned = (text: string) => (page.cases.some(({ assignee }) => assignee) ? [cell(text)] : []);
    const teams = (await import("../team-files/find-team.ts")).listTitles();
    const titleFor = (name: string) => cell(titleOf(teams.find((each) => each.name === name) ?? { name }));
    const rows = page.cases.map(({ id, status, waitingActions, team, assignee, updatedAt, title }) => [
      id,
      waitingActions ? `${status}, ${waitingActions} to approve` : status,
      titleFor(team),
      ...ifAssigned(assignee ?? ""),
      showTime(updatedAt),
      cell(title),
    ]);
    print(table([["Case", "Status", "Team", ...ifAssigned("Assignee"), "Updated", "Title"], ...rows]));
    if (page.next) printProgress(`For more, add --cursor ${page.next}`);
  });
}

export const show = (id: string, { json }: Output) =>
  withCases(async (cases) => {
    const current = await cases.get(id);
    if (json) return printJson(current);
    print(showMarkdown(await cases.exportMarkdown(id)).trimEnd());
    if (current.waitingActions) printProgress(plain(["", ...waitingLines(current)].join("\n")));
  });

export async function audit(id: string | undefined, { json, ...filter }: Output): Promise<void> {
  const query = parseWith(AuditQuery, { ...filter, case: id }, "bad_request", "cases audit");
  await withCases(async (cases) => {
    const page = await cases.audit(query);
    if (json) return printJson(page);
    if (page.entries.length === 0) return printProgress("Nothing has been recorded yet.");
    const rows = page.entries.map(({ at, by, act, case: id, team, details }) => {
      const told = Object.entries(details).map(([name, value]) => `${name}: ${value ?? "nobody"}`);
      return [showTime(at), by, act, team, id ?? "", told.join("; ")].map(cell);
    });
    print(table([["When", "Who", "What", "Team", "Case", "Details"], ...rows]));
    if (page.next) printProgress(`For more, add --cursor ${page.next}`);
  });
}

export async function assign(id: string, name: string | undefined, options: Signed & { nobody?: boolean }) {
  if ((name === undefined) !== Boolean(options.nobody)) {
    throw new PlenumError("bad_request", "Give either a person's name, or --nobody.");
  }
  const update = parseWith(CaseUpdate, { assignee: name ?? null }, "bad_request", "cases assign");
  await onCase(id, async (cases) => {
    const current = await signed(cases, options).update(id, update);
    if (options.json) printJson(current);
    else print(cell(WORDS.assigned(languageOf(current), current)));
  });
}

export async function answer(approve: boolean, id: string, actionId: string, options: Signed & { again?: boolean }) {
  // The model is needed because an approved tool may call `task.read`.
  const models = approve ? await (await import("./prepare-models.ts")).prepareModels({ offer: false }) : undefined;
  await onCase(
    id,
    async (cases) => {
      const before = findAction(actionsIn(await cases.get(id)), actionId);
      const hasFailed = approve && before.status === "failed" && !options.again;
      const request = { approve, attempts: options.again ? before.attempts : undefined };
      const current = hasFailed
        ? await cases.get(id)
        : (await signed(cases, options).answerAction(id, actionId, request)).case;
      const action = findAction(actionsIn(current), actionId);
      if (options.json) printJson(current);
      if (action.status === "failed") {
        throw new PlenumError("tool_failed", WORDS.actionFailed(languageOf(current), action));
      }
      if (!options.json) print(plain([actionState(action, latestTurn(current)), ...actionOutcome(action)].join("\n")));
    },
    models,
  );
}

export const decide = (
  id: string,
  verdict: string,
  options: Output & { amount?: string; note?: string; by?: string },
) =>
  onCase(id, async (cases) => {
    const { amount, note, by = userName() } = options;
    const decision = { verdict, note, by, amount: amount === undefined ? undefined : parseAmount(amount) };
    const current = await cases.decide(id, decision);
    const turn = latestTurn(current);
    if (!options.json)
      print(cell(TURN_WORDS.decided(turn.language, labelFor(turn, turn.decision?.verdict ?? verdict))));
    report(current, options);
  });

/** A comma is accepted only as a thousands separator, since "1,50" could be read in two ways. */
function parseAmount(text: string): number {
  if (/^(\d{1,15}|[1-9]\d{0,2}(,\d{3}){1,4})(\.\d+)?$/.test(text)) return Number(text.replaceAll(",", ""));
  throw new PlenumError("bad_request", `--amount is "${text}". Give a number with no currency, such as 1400.50.`);
}

export const stop = (action: "hold" | "cancel", id: string, output: Output) =>
  onCase(id, async (cases) => report(await signed(cases, output)[action](id), output));

export async function resume(id: string, output: Output): Promise<void> {
  const { prepareModels } = await import("./prepare-models.ts");
  await onCase(
    id,
    async (cases) => followTurn(cases, await signed(cases, output).resume(id), output),
    await prepareModels({ offer: false }),
  );
}

export const remove = (id: string) =>
  onCase(id, async (cases) => {
    const language = await readLanguage(cases, id);
    await signed(cases, {}).delete(id);
    print(WORDS.deleted(language, id));
  });

function report(current: Case, { json }: Output): void {
  if (json) printJson(current);
  else print(WORDS.status(languageOf(current), current));
}

/** A container's user may have no name. */
function userName(): string {
  try {
    return userInfo().username;
  } catch {
    return "local";
  }
}
