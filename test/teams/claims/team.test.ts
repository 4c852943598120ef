import { expect, test } from "vitest";
import { checkText } from "../../../checks/check-text.ts";
import { findTeam } from "../../../team-files/find-team.ts";

const team = await findTeam("claims");

test.each(["legal", "customer", "business"])("%s reads the policy and only its own guideline", (name) => {
  const names = team.resources.libraries.get(name).documents.map((document) => document.name);
  expect(names.toSorted()).toEqual([`documents/${name}-guideline.md`, "documents/policy.md"].toSorted());
});

test("a payout on the policy's terms has no flag, and one on an invented deductible has", async () => {
  const request = "Burglars stole jewelry worth $4,200 and a $1,300 laptop in a theft.";
  const passages = await team.resources.libraries.get("business").search(request, 5);
  const flagsWith = async (deductible, text) => {
    const items = [
      { kind: "jewelry", amount: 4200, limitForKind: 1500 },
      { kind: "laptop", amount: 1300 },
    ];
    const args = { items, deductible, policy: "policy.md" };
    const [result] = await team.resources.tools
      .get("payout")
      .run(args, { request, earlierRequests: [], attachments: [] });
    const evidence = [
      { ...result, tool: "payout" },
      ...passages.map((passage) => ({ ...passage, tool: "search_documents" })),
    ];
    return checkText({
      text,
      evidence: evidence.map((item, at) => ({ ...item, id: `e${at + 1}` })),
      toolCalls: [{ tool: "payout", by: "model", args, evidence: ["e1"], error: null }],
      given: [request],
      truncated: false,
      stanceChanged: false,
    }).map(({ excerpt }) => excerpt);
  };
  expect(await flagsWith(1000, "We owe $2,800 [e1].")).toEqual([]);
  expect(await flagsWith(3333, "We owe $2,167 [e1].")).toEqual(["3,333", "$2,167"]);
});
