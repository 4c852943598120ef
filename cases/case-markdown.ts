import type { Action } from "../contracts/action.ts";
import { actionOutcome, actionState } from "../contracts/action-words.ts";
import type { Case, Decision, Turn } from "../contracts/case.ts";
import { inertJson } from "../contracts/inert-json.ts";
import { labelFor, titleOf } from "../contracts/labels.ts";
import { phrase } from "../contracts/language.ts";
import { TURN_WORDS } from "../contracts/turn-words.ts";
import { containMarkdown } from "../graphs/contain-markdown.ts";
import { closeTurn } from "../graphs/stop-turn.ts";
import { wordFor } from "./sheet-words.ts";
import { STATES } from "./transitions.ts";

const WORDS = {
  case: phrase({ en: "Case", ja: "案件ID", ko: "케이스 ID" }),
  team: phrase({ en: "Team", ja: "チーム", ko: "팀" }),
  status: phrase({ en: "Status", ja: "状態", ko: "상태" }),
  createdBy: phrase({ en: "Opened by", ja: "受付者", ko: "접수자" }),
  assignee: phrase({ en: "Assigned to", ja: "担当者", ko: "담당자" }),
  opened: phrase({ en: "Opened", ja: "受付日時", ko: "접수 일시" }),
  updated: phrase({ en: "Updated", ja: "更新日時", ko: "변경 일시" }),
  turn: phrase<number>({ en: (n) => `Turn ${n}`, ja: (n) => `${n}回目の依頼`, ko: (n) => `${n}차 요청` }),
  asked: phrase({ en: "Asked", ja: "依頼日時", ko: "요청 일시" }),
  attached: phrase({ en: "Attached", ja: "添付ファイル", ko: "첨부 파일" }),
  model: phrase({ en: "Model", ja: "モデル", ko: "모델" }),
  none: phrase({ en: "none", ja: "なし", ko: "없음" }),
  decision: phrase<{ verdict: string; sum: string; by: string; at: string }>({
    en: ({ verdict, sum, by, at }) => `**Decision: ${verdict}${sum && `, amount ${sum}`}**, by ${by} at ${at}`,
    ja: ({ verdict, sum, by, at }) => `**決定: ${verdict}${sum && `、金額 ${sum}`}**（決裁者: ${by}、${at}）`,
    ko: ({ verdict, sum, by, at }) => `**결정: ${verdict}${sum && `, 금액 ${sum}`}** (결정자: ${by}, ${at})`,
  }),
};

/**
 * The case for a person to read or file. Each turn is in its own language, and the head in that of the latest. It holds no
 * HTML, image, script link or terminal escape.
 */
export function caseMarkdown({
  id,
  title,
  team,
  status,
  createdBy,
  assignee,
  createdAt,
  updatedAt,
  turns,
}: Case): string {
  const { language = "en", team: snapshot } = turns.at(-1) ?? {};
  const facts = {
    [WORDS.case(language)]: id,
    [WORDS.team(language)]: titleOf({ name: team, title: snapshot?.title }, language),
    [WORDS.status(language)]: language === "en" ? status : wordFor(status, language),
    ...(createdBy && { [WORDS.createdBy(language)]: createdBy }),
    ...(assignee && { [WORDS.assignee(language)]: assignee }),
    [WORDS.opened(language)]: createdAt,
    [WORDS.updated(language)]: updatedAt,
  };
  // In English the status is the name that commands take, so a sentence explains it.
  const state = language === "en" ? [`This case ${STATES[status]}.`] : [];
  const blocks = [`# ${oneLine(title)}`, listOf(facts), ...state, ...turns.flatMap(turnBlocks)];
  const contained = blocks.map(containMarkdown);
  // One block can define an image that another only names.
  return `${containMarkdown(contained.join("\n\n"))}\n`;
}

function turnBlocks(turn: Turn): string[] {
  const { index, language, request, attachments, model, usage, startedAt, decision } = turn;
  const facts = {
    [WORDS.asked(language)]: startedAt,
    ...(attachments.length && { [WORDS.attached(language)]: attachments.map(({ name }) => name).join(", ") }),
    [WORDS.model(language)]: model ? `${model} (${TURN_WORDS.usage(language, usage)})` : WORDS.none(language),
  };
  return [
    `## ${WORDS.turn(language, index + 1)}`,
    quote(request),
    listOf(facts),
    ...(decision ? decisionBlocks(turn, decision) : []),
    ...turn.actions.flatMap((action) => actionBlocks(turn, action)),
    turn.finishedAt ? turn.answer : answerSoFar(turn),
  ];
}

/** The answer that the turn would have if it were stopped now, with the opinions that are finished. */
function answerSoFar(turn: Turn): string {
  const message = "This turn is still running, so this is only the work that has finished so far.";
  return closeTurn(turn, { code: "canceled", message }).find((event) => event.type === "turn.finished")?.answer ?? "";
}

function decisionBlocks(turn: Turn, { verdict, amount, by, at, note }: Decision): string[] {
  const sum = amount?.toLocaleString("en-US", { maximumFractionDigits: 20 }) ?? "";
  const line = WORDS.decision(turn.language, { verdict: labelFor(turn, verdict), sum, by, at });
  return [oneLine(line), ...(note ? [quote(note)] : [])];
}

/** The arguments are in a code block, so that none of their characters is taken for Markdown. */
function actionBlocks(turn: Turn, action: Action): string[] {
  const { args, by, at } = action;
  const line = oneLine(`**${actionState(action, turn)}**${by ? ` (${by}, ${at})` : ""}`);
  return [line, `\`\`\`json\n${inertJson(args)}\n\`\`\``, ...actionOutcome(action).map(quote)];
}

const oneLine = (text: string) => text.replace(/\s+/g, " ");
const quote = (text: string) => `> ${text.replaceAll("\n", "\n> ")}`;

const listOf = (facts: Record<string, string>) =>
  Object.entries(facts)
    .map(([name, value]) => `- ${name}: ${oneLine(value)}`)
    .join("\n");
