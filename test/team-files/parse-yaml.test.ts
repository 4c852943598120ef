import { expect, test } from "vitest";
import { parseYaml } from "../../team-files/parse-yaml.ts";

test.each([
  ["description: Reviews a contract: legal and finance\n", /line 1.*Put text that holds a colon in quotes/s],
  ["name: a\n---\nname: b\n", /multiple documents at line 2.*Remove the second ---/s],
])("%j is refused with its place and a remedy", (text, message) => {
  expect(() => parseYaml(text, "bad_team", "team.yaml")).toThrow(message);
});
