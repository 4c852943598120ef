import { describe, expect, test } from "vitest";
import { z } from "zod";
import { decisionMade } from "../../contracts/decision.ts";
import { opinionsIn } from "../../graphs/compose-answer.ts";
import { reportOn } from "../../graphs/report.ts";
import { ask, promptsOf, reviewModel, smallTeam } from "../support/small-team.ts";

const desk = (settings = {}) =>
  smallTeam(
    [
      { name: "a", title: { ja: "法務", ko: "법무 (본사)" } },
      { name: "b", title: { ja: "査定", ko: "심사" } },
    ],
    {
      review: true,
      decision: true,
      summary: "leads",
      stances: ["pay_in_part", "deny"],
      facts: z.object({ sum: z.number().optional(), urgent: z.boolean().default(false) }),
      labels: {
        pay_in_part: { ja: "一部支払", ko: "일부 지급" },
        deny: { ja: "不払", ko: "부지급" },
        sum: { ja: "請求額", ko: "청구액" },
        urgent: { ja: "至急", ko: "긴급" },
      },
      ...settings,
    },
  );

const QUARREL = {
  objects: (from) => from === "a",
  invents: (agent) => agent === "a",
  stance: (agent) => (agent === "b" ? "deny" : "pay_in_part"),
};
const KOREAN = "누수 사고입니다. 지급해야 하나요?";
/** What the scripted model and the tools wrote. */
const NOT_BY_CODE = /(Version|Reply) \d by \w\.|It costs|\w on \w in round \d\.|[\w-]+\.md|\be\d+\b/g;

describe.each([
  ["ko", KOREAN, "**권고: 일부 지급** (검토 필요)", "- 청구액: 840,000 (직접 입력)"],
  ["ja", "水漏れがありました。支払うべきですか。", "**推奨: 一部支払**（要確認）", "- 請求額: 840,000（入力値）"],
])("a request in %s", (language, request, opening, fact) => {
  test("has no English from code in its answer, doubts, notices, flags or dissent", async () => {
    const team = await desk();
    const { turn } = await ask(team, reviewModel(team, QUARREL), { request, facts: { sum: 840000 } });
    expect(turn.language).toBe(language);
    expect(turn.answer.split("\n")).toEqual(expect.arrayContaining([opening, fact]));
    const texts = [
      turn.recommendation.doubts,
      turn.attention.map(({ text }) => text),
      turn.opinions.flatMap(({ flags }) => flags.map(({ detail }) => detail)),
      turn.review.dissent.filter(({ byCode }) => byCode).map(({ text }) => text),
    ];
    expect(texts.every(({ length }) => length > 0)).toBe(true);
    expect([turn.answer, ...texts.flat()].join("\n").replace(NOT_BY_CODE, "")).not.toMatch(/[a-z]/i);
  });

  test("has its opinions found again in its answer", async () => {
    const team = await desk();
    const { turn } = await ask(team, reviewModel(team, QUARREL), { request });
    const words = ({ agent, text }) => [agent, text];
    expect(opinionsIn(turn.answer, { ...turn, language: "en" }).map(words)).toEqual(turn.opinions.map(words));
  });
});

test("a short follow-up is answered, and written, in the case's language", async () => {
  const team = await desk();
  const first = await ask(team, reviewModel(team), { request: KOREAN });
  const model = reviewModel(team);
  const { turn } = await ask(team, model, { request: "OK?", earlier: [first.turn] });
  expect(turn.answer).toMatch(/^\*\*권고/);
  expect(promptsOf(model, "a")[0]).toContain("Korean");
});

test("a failure has its cause in the reader's language, and then its message", async () => {
  const team = await desk();
  const { turn } = await ask(team, reviewModel(team, { fails: (agent) => agent === "b" }), { request: KOREAN });
  expect(turn.attention[0].text).toBe(
    "심사: 의견 작성에 실패했습니다. 모델 처리 중 오류가 발생했습니다. 상세: The server broke.",
  );
});

test("a person may name a specialist, a fact and a verdict as the answer does", async () => {
  const team = await desk();
  const { turn } = await ask(team, reviewModel(team), { request: KOREAN, only: ["심사"], facts: { 청구액: "5" } });
  expect([turn.route.agents, turn.facts.sum.value]).toEqual([["b"], 5]);
  expect(decisionMade(turn, { verdict: "일부 지급".normalize("NFD"), by: "me" }).decision.verdict).toBe("pay_in_part");
  expect(() => decisionMade(turn, { verdict: "지급", by: "me" })).toThrow("이 팀의 결론에 없습니다");
});

test("a title or a label stays text in the answer", async () => {
  const team = await smallTeam([{ name: "a", title: "<img src=x>" }, "b"], {
    summary: "leads",
    stances: ["pay"],
    labels: { pay: "![x](http://localhost/x)" },
  });
  const { turn } = await ask(team, reviewModel(team));
  expect(turn.answer).not.toMatch(/(?<!\\)<img|!\[/);
});

describe("the note on a small model", async () => {
  const measured = { model: "tiny", right: 24, of: 34, cases: { en: "clear claims", ko: "명확한 청구" } };
  const team = await desk({ measured });
  const { turn } = await ask(team, reviewModel(team));
  const noteOn = (changes, parameters?) =>
    reportOn({ ...turn, ...changes }, null, parameters).attention.find(({ kind }) => kind === "small_model")?.text;

  test.each([
    ["SmolLM3-3B", undefined, true],
    ["qwen3:8b", undefined, true],
    ["smollm2:135m", undefined, true],
    ["tiny", undefined, true],
    ["llama3.2", 3.2e9, true],
    ["Qwen3-30B-A3B", undefined, false],
    ["mixtral-8x7b", undefined, false],
    ["Llama-3.3-70B", undefined, false],
    ["gpt-4o-mini", undefined, false],
    ["alias-3b", 70e9, false],
  ])("%s, of size %s: %s", (model, parameters, isSaid) => {
    expect(noteOn({ model }, parameters) !== undefined).toBe(isSaid);
  });

  test("gives the rate under the recommendation, and unsettles nothing", () => {
    const report = reportOn({ ...turn, model: "x-3b", attention: [], readingNotices: [] }, null);
    expect(report.answer.split("\n\n").slice(0, 2)).toEqual([
      expect.stringContaining(", settled."),
      expect.stringContaining("right in 24 of 34 test cases (71%): clear claims."),
    ]);
    expect(noteOn({ model: "x-3b", language: "ko" })).toMatch(/34건 중 24건\(71%\).*명확한 청구/);
  });

  test("is not there when nobody took a stance", () => {
    expect(noteOn({ model: "x-3b", tasks: [] })).toBeUndefined();
  });
});
