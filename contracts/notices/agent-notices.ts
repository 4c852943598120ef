import { phrase } from "../language.ts";

type Agent = { agent: string };

/** What a reader is told about specialists that run on another server. */
export const AGENT_NOTICES = {
  "no_model.remote": phrase<Agent>({
    en: ({ agent }) => `The server of ${agent} has no model set, so its opinion is its evidence alone.`,
    ja: ({ agent }) => `${agent}のサーバーにはモデルが設定されていないため、意見には根拠資料のみを掲載しています。`,
    ko: ({ agent }) => `${agent} 서버에 모델이 설정되어 있지 않아 의견에는 근거 자료만 실었습니다.`,
  }),
  "unread_pages.from_agent": phrase<Agent & { file: string; error: string }>({
    en: ({ agent, file, error }) => `${agent} sent ${file}, which was not read. ${error}`,
    ja: ({ agent, file, error }) => `${agent}から届いた${file}は読み取れませんでした。詳細: ${error}`,
    ko: ({ agent, file, error }) => `${agent} 측이 보낸 ${file} 파일을 읽지 못했습니다. 상세: ${error}`,
  }),
  "unread_pages.agent_link": phrase<Agent & { file: string }>({
    en: ({ agent, file }) => `${agent} sent only a link to ${file}, which was not read: Plenum fetches no links.`,
    ja: ({ agent, file }) =>
      `${agent}からは${file}へのリンクだけが届きました。Plenumはリンクを開かないため、内容は読んでいません。`,
    ko: ({ agent, file }) =>
      `${agent} 측이 ${file} 파일의 링크만 보냈습니다. Plenum은 링크를 열지 않으므로 내용은 읽지 않았습니다.`,
  }),
  "dropped_evidence.from_agent": phrase<Agent & { files: string[] }>({
    en: ({ agent, files }) =>
      `Only part of what ${agent} sent became evidence, as the whole is too long: ${files.join(", ")}.`,
    ja: ({ agent, files }) => `${agent}から届いた資料は長すぎるため、一部だけを根拠にしました: ${files.join("、")}`,
    ko: ({ agent, files }) => `${agent} 측이 보낸 자료가 너무 길어 일부만 근거로 삼았습니다: ${files.join(", ")}`,
  }),
  "dropped_evidence.long_files": phrase<Agent & { files: string[] }>({
    en: ({ agent, files }) => `${agent} was sent only the best passages of ${files.join(", ")}: the whole is too long.`,
    ja: ({ agent, files }) => `${files.join("、")}は長すぎるため、${agent}には関連の深い箇所だけを送りました。`,
    ko: ({ agent, files }) => `${files.join(", ")} 파일이 너무 길어 ${agent} 측에는 관련성이 높은 부분만 보냈습니다.`,
  }),
};
