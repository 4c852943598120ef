// The words in which the terminal, a chat, Studio and other agents are told what a turn is doing and what it waits for.
import type { Turn } from "./case.ts";
import { type Audience, labelFor } from "./labels.ts";
import { phrase } from "./language.ts";
import type { Critique } from "./opinion.ts";
import type { TaskKind } from "./task.ts";
import { verdictsOf } from "./team-names.ts";
import type { Usage } from "./usage.ts";

type Work = { role: string; kind: TaskKind };
type Verdict = { to: string; verdict: Critique["verdict"] };

/** Returns the verdicts as a person may type them. In English these are their names, which scripts use too. */
export const verdictChoices = (turn: Pick<Turn, "team" | "language">): string[] =>
  verdictsOf(turn.team).map((verdict) => typedName(turn, verdict));

/**
 * Returns a stance or a fact as a person would type it in a command. In Japanese and Korean that is its label, provided
 * that the label is safe inside a shell's quotes. Otherwise it is its name.
 */
export function typedName(audience: Audience, name: string): string {
  const label = labelFor(audience, name);
  return (audience.language ?? "en") !== "en" && /^[\p{L}\p{M}\p{N} ]+$/u.test(label) ? label : name;
}

export const TURN_WORDS = {
  summary: phrase({ en: "summary", ja: "要約", ko: "요약" }),
  settled: phrase({ en: "settled", ja: "検証済み", ko: "검증 완료" }),
  unsettled: phrase({ en: "not settled", ja: "要確認", ko: "검토 필요" }),
  working: phrase<Work>({
    en: ({ role, kind }) =>
      `${role} is ${{ draft: "writing an opinion", critique: "reviewing", revise: "revising" }[kind]}.`,
    ja: ({ role, kind }) =>
      `${role}が${{ draft: "意見を作成", critique: "レビュー", revise: "意見を修正" }[kind]}しています。`,
    ko: ({ role, kind }) => `${role}: ${{ draft: "의견 작성", critique: "검토", revise: "의견 수정" }[kind]} 중입니다.`,
  }),
  verdict: phrase<Verdict>({
    en: ({ to, verdict }) => `${verdict === "agree" ? "agrees with" : "objects to"} ${to}`,
    ja: ({ to, verdict }) => `${to}に${verdict === "agree" ? "同意" : "異議"}`,
    ko: ({ to, verdict }) => `${to} 의견에 ${verdict === "agree" ? "동의" : "이의"}`,
  }),
  usage: phrase<Usage>({
    en: ({ calls, inputTokens, outputTokens, cachedTokens }) =>
      `${calls} calls, ${inputTokens} tokens in${cachedTokens === undefined ? "" : ` (${cachedTokens} cached)`}, ${outputTokens} out`,
    ja: ({ calls, inputTokens, outputTokens, cachedTokens }) =>
      `呼び出し${calls}回、入力${inputTokens}トークン${cachedTokens === undefined ? "" : `（キャッシュ${cachedTokens}）`}、出力${outputTokens}トークン`,
    ko: ({ calls, inputTokens, outputTokens, cachedTokens }) =>
      `호출 ${calls}회, 입력 ${inputTokens}토큰${cachedTokens === undefined ? "" : `(캐시 ${cachedTokens})`}, 출력 ${outputTokens}토큰`,
  }),
  askDecision: phrase<string[]>({
    en: (verdicts) =>
      `What is your decision: ${verdicts.join(", ")}? To ask the team more instead, send a new message.`,
    ja: (verdicts) =>
      `決定を選んでください: ${verdicts.join("、")}。チームに追加で質問する場合は、新しいメッセージを送ってください。`,
    ko: (verdicts) => `결정을 선택해 주세요: ${verdicts.join(", ")}. 팀에 더 물어보려면 새 메시지를 보내세요.`,
  }),
  awaitsVerdict: phrase<string[]>({
    en: (verdicts) =>
      `This awaits a decision. Send a data part {"verdict": "…"} with one of: ${verdicts.join(", ")}. Text is taken as a follow-up.`,
    ja: (verdicts) =>
      `決定待ちです。データパート {"verdict": "…"} で次のいずれかを送ってください: ${verdicts.join("、")}。テキストは追加の依頼として扱います。`,
    ko: (verdicts) =>
      `결정을 기다리고 있습니다. 데이터 파트 {"verdict": "…"}에 다음 중 하나를 담아 보내세요: ${verdicts.join(", ")}. 텍스트는 후속 요청으로 처리합니다.`,
  }),
  decided: phrase<string>({
    en: (verdict) => `The decision is recorded: ${verdict}.`,
    ja: (verdict) => `決定を記録しました: ${verdict}`,
    ko: (verdict) => `결정을 기록했습니다: ${verdict}`,
  }),
  onHold: phrase({
    en: "A person has put this case on hold.",
    ja: "この案件は保留になっています。",
    ko: "이 케이스는 보류 중입니다.",
  }),
};
