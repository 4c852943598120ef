import { PlenumError } from "../contracts/errors.ts";
import { type Audience, labelFor } from "../contracts/labels.ts";
import { caseLanguage, phrase } from "../contracts/language.ts";
import { caveatsOf, type Evidence } from "../contracts/opinion.ts";
import { isCommon } from "./conversation.ts";
import { paragraphs } from "./prompt-parts.ts";
import type { NodeRun, State, Written } from "./state.ts";

const NO_EVIDENCE = phrase({
  en: "Found no evidence for this request, and has no model to write an answer.",
  ja: "この依頼に関する根拠資料は見つかりませんでした。モデルがないため、回答も作成できません。",
  ko: "이 요청에 맞는 근거 자료를 찾지 못했고, 모델이 없어 답변도 작성할 수 없습니다.",
});

/** Lists a specialist's evidence in place of a written answer, with what only this specialist has on top. */
export function layOutEvidence({ input }: State, { team, evidence: list, toolCalls, report }: NodeRun): Written {
  const language = caseLanguage(input.request, input.earlierRequests);
  const evidence = list.items;
  const failed = toolCalls.find(({ error }) => error);
  if (failed && evidence.length === 0) {
    const problem = `The tool ${failed.tool} failed: ${failed.error}. Mend that tool and ask again.`;
    throw new PlenumError("tool_failed", problem);
  }
  const items = evidence
    .toSorted((a, b) => Number(isCommon(a)) - Number(isCommon(b)))
    .map((item) => layOutItem({ team, language }, item));
  const caveats = caveatsOf(evidence).filter((caveat) => !evidence[0]?.text.includes(caveat));
  const text = paragraphs(...caveats, ...items) || NO_EVIDENCE(language);
  report({ type: "text.delta", text });
  return { text, truncated: false, evidence };
}

export const layOutItem = (audience: Audience, { id, source, text }: Evidence) =>
  `**${labelFor(audience, source)}** [${id}]\n\n${lowerHeadings(text)}`;

/** Lowers a passage's headings, so that they rank below the answer's own. */
const lowerHeadings = (text: string) => text.replace(/^(?=#{1,2} )/gm, "##");
