import { phrase } from "../language.ts";

type Call = { agent: string; tool: string };

/**
 * What a reader is told about calls of tools that write. An answer is stored once, so each sentence must stay true
 * after a person has approved or rejected the call.
 */
export const ACTION_NOTICES = {
  "action.proposed": phrase<Call & { args: string }>({
    en: ({ agent, tool, args }) =>
      `${agent} proposed ${tool} with ${args}. The team left it for a person to approve or reject.`,
    ja: ({ agent, tool, args }) =>
      `${agent}が「${tool}」の実行を提案し、承認するかどうかは人の判断に委ねました。内容: ${args}`,
    ko: ({ agent, tool, args }) =>
      `${agent}: ‘${tool}’ 실행을 제안하고, 승인 여부는 사람의 판단에 맡겼습니다. 내용: ${args}`,
  }),
  "action.repeated": phrase<Call>({
    en: ({ tool }) => `The same call of ${tool} was approved earlier in this case. Approving this one runs it again.`,
    ja: ({ tool }) =>
      `この案件では、同じ内容の${tool}がすでに承認されています。今回も承認すると、もう一度実行されます。`,
    ko: ({ tool }) =>
      `이 케이스에서 같은 내용의 ${tool} 실행이 이미 승인되었습니다. 이번에도 승인하면 한 번 더 실행됩니다.`,
  }),
  "action.outdated": phrase<Call & { stance: string }>({
    en: ({ agent, tool, stance }) =>
      `${agent} proposed ${tool} while it said ${stance}, and has since changed its stance.`,
    ja: ({ agent, tool, stance }) =>
      `${agent}が${tool}を提案したときの判断は「${stance}」でしたが、その後、判断が変わりました。`,
    ko: ({ agent, tool, stance }) =>
      `${agent}: ‘${tool}’ 실행을 제안한 뒤 판단이 바뀌었습니다. 제안 당시의 판단은 ‘${stance}’입니다.`,
  }),
};
