import { expect, test } from "vitest";
import { Expectations } from "../../scenarios/scenario.ts";
import { unknownNames } from "../../scenarios/unknown-names.ts";

const team = {
  name: "contracts",
  stances: ["sign", "negotiate"],
  specialists: [{ name: "legal", grounding: ["dates"], tools: ["files/*"] }],
};

test("names each specialist, tool and stance that the team lacks, with the ones that it has", () => {
  const expected = Expectations.parse({
    agents: ["Legal"],
    tools: ["dates", "files/read", "search_documents"],
    modelCalls: "date",
    stances: { legal: ["sign", "negociate"] },
  });
  expect(unknownNames(expected, team)).toEqual([
    'The contracts team has no specialist "Legal". It has: legal.',
    'The contracts team has no tool "date". It has: dates, files/*, search_documents.',
    'The contracts team has no stance "negociate". It has: sign, negotiate.',
  ]);
});
