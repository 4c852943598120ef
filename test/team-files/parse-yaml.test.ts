import { expect, test } from "vitest";
import { parseYaml } from "../../team-files/parse-yaml.ts";

test.each([
  ["description: Reviews a contract: legal and finance\n", /line 1.*Put text that holds a colon in quotes/s],
  ["name: a\ndescription:\u00a0Pasted\nroute: all\n", /Line 2 has a no-break/],
  ["```yaml\nname: a\n```\n", /Remove the lines of ```/],
  ["name: a\n---\nname: b\n", /multiple documents at line 2.*Remove the second ---/s],
])("%j is refused with its place and a remedy", (text, message) => {
  expect(() => parseYaml(text, "bad_team", "team.yaml")).toThrow(message);
});

const read = (text) => parseYaml(text, "bad_scenario", "a.yaml");

test.each([
  ["team: claims\nrequest: Review claim #4471\n", /^a\.yaml, line 2: .*comment/],
  ["request: Review claim # 4471", /comment/],
  ["examples:\n  - Fine\n  - Is order #12 late?\n", /line 3: .*comment/],
  ["expect:\n  contains: #4471\n", /line 2: .*comment/],
  ["expect:\n  contains: [8,000]\n", /line 2: .*split a number/],
  ["expect: { lacks: [about $1,250.50 in all] }", /split a number/],
  ["facts: { budget: 8,000 }", /split a number/],
])("%j is refused, since part of it would be lost", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test.each([
  ['request: "Review claim #4471" #urgent', { request: "Review claim #4471" }],
  ["description: Claim#4471 # in short\nroute: all #auto", { description: "Claim#4471", route: "all" }],
  ["request: >\n  Claim #4471\n", { request: "Claim #4471\n" }],
  ["contains: [1.50, 007, 1e3, True, 8, 000]", { contains: ["1.50", "007", "1e3", "True", "8", "000"] }],
  ["contains: 8,000\nrounds: 2\nreview:\nexamples:", { contains: "8,000", rounds: 2 }],
  ["facts: { name: 5, rain: null }\noutput:", { facts: { name: 5, rain: null } }],
])("%j is read as it was meant", (text, expected) => {
  expect(read(text)).toStrictEqual(expected);
});
