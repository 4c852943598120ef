import { expect, test } from "vitest";
import { ask } from "../../../graphs/ask.ts";
import { scriptedModel } from "../../../model/scripted-model.ts";
import { findTeam } from "../../../team-files/find-team.ts";
import { instanceOf } from "../../support/model-server.ts";

const team = await findTeam("claims");

test.each(["legal", "customer", "business"])("%s reads the policy and only its own guideline", (name) => {
  const names = team.resources.libraries.get(name).documents.map((document) => document.name);
  expect(names.toSorted()).toEqual([`documents/${name}-guideline.md`, "documents/policy.md"].toSorted());
});

/** Plays a claim that everyone finds covered. `facts` is what the model reads in the request. */
async function review(request, facts) {
  const play = ({ schema, messages }) => {
    if (!schema) return "It is covered.";
    const asked = schema.properties;
    if (asked.facts) return { json: { facts } };
    if (asked.quote) return { json: { ...instanceOf(schema), quote: "We cover theft, burglary and vandalism" } };
    if (asked.limit) return { json: { limit: messages.at(-1).content.includes('"jewelry" is') ? 1500 : null } };
    return { json: asked.deductible ? { deductible: 1000 } : instanceOf(schema) };
  };
  const model = scriptedModel({ supervisor: play, legal: play, customer: play, business: play });
  return { model, turn: await ask(team, request, { models: model }) };
}

test("code works out the amount payable once, although the model calls no tool", async () => {
  const { model, turn } = await review("Burglars stole jewelry worth $4,200 and a $1,300 laptop.", {
    claimedSums: [
      { for: "jewelry", quote: "$4,200" },
      { for: "laptop", quote: "$1,300" },
    ],
  });
  expect(turn.recommendation).toMatchObject({ stance: "pay_in_part", settled: true });
  expect(turn.opinions[2].output).toMatchObject({ payable: 2800, currency: "USD" });
  const limitPrompts = model.calls.filter(({ schema }) => schema?.properties.limit).map(({ messages }) => messages);
  expect(limitPrompts).toHaveLength(2);
  expect(JSON.stringify(limitPrompts)).toContain("Jewelry and watches");
  expect(JSON.stringify(limitPrompts)).not.toMatch(/4,?200/);
});

test.each([
  [
    "도둑이 들어 귀금속 $4,200, 노트북 $1,300 상당을 도난당했습니다.",
    "$5,500에서 자기부담금 $1,000 공제 후 $4,500입니다.",
  ],
  [
    "空き巣に入られ、宝石$4,200とノートパソコン$1,300が盗まれました。",
    "$5,500から免責金額$1,000を差し引くと$4,500です。",
  ],
])("the workings follow the language of %s", async (request, line) => {
  const claimedSums = [
    { for: "jewelry", quote: "$4,200" },
    { for: "laptop", quote: "$1,300" },
  ];
  const { turn } = await review(request, { claimedSums });
  expect(turn.answer).toContain(line);
  expect(turn.answer).not.toMatch(/payable|workings|Arithmetic|pay_in_part|## business/i);
});

test("no word of the sample policy reaches a claim that brings its own", async () => {
  const { model, turn } = await review('Her policy covers "wind over 55 mph". A gale broke her fence.', {
    policyCovers: "wind over 55 mph",
  });
  const seen = JSON.stringify([
    model.calls.map(({ messages, tools }) => [messages, tools]),
    turn.opinions,
    turn.answer,
  ]);
  expect(seen).not.toMatch(/Alder|1,000|search_documents/);
  expect(turn.opinions[2].output).toMatchObject({ payable: null });
});

test.each([
  ["A flood ruined my carpet. Is it covered?", "Shared evidence"],
  ["홍수로 카펫이 망가졌습니다. flood 보상이 되나요?", "공통 근거 자료"],
])("with no model, what the specialists share stands once in the answer to %s", async (request, heading) => {
  const attach = [{ name: "note.txt", bytes: Buffer.from("The river rose by night.") }];
  const { answer, opinions } = await ask(team, request, { models: () => null, attach });
  const [own, below] = answer.split(`\n## ${heading}\n`);
  for (const words of ["The river rose by night.", "# 5. Flood and earth movement are excluded"]) {
    expect([own, below].map((part) => part.split(words).length - 1)).toEqual([0, 1]);
    for (const { text } of opinions) expect(text).toContain(words);
  }
  expect(answer.match(/^- .* \[e1\]: .*/gm)).toEqual([
    expect.stringContaining(`- ${heading} [e1]: documents/policy.md`),
  ]);
});
