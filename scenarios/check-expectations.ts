import { isDeepStrictEqual } from "node:util";
import type { Action } from "../contracts/action.ts";
import type { Turn } from "../contracts/case.ts";
import { citedIds } from "../contracts/citations.ts";
import { fold } from "../contracts/fold.ts";
import { isRecord } from "../model/find-json.ts";
import { SEARCH_TOOL } from "../tools/search-tool.ts";
import type { Expectations, ExpectedAction } from "./scenario.ts";

export interface Check {
  key: keyof Expectations;
  expected: string;
  found: string;
  /** Null if the check was not run because it needs a model. */
  passed: boolean | null;
}

const show = (items: Iterable<string>) => [...new Set(items)].join(", ") || "none";
const sameSet = (a: string[], b: string[]) => a.every((one) => b.includes(one)) && b.every((one) => a.includes(one));
const showValue = (value: unknown) => (value == null ? "none" : JSON.stringify(value));

/** Text is compared in the same way as for `contains`, so "8,000" equals 8000. Null stands for an absent value. */
const sameValue = (expected: unknown, found: unknown) =>
  typeof expected === "string" && found !== undefined && typeof found !== "object"
    ? fold(expected) === fold(String(found))
    : isDeepStrictEqual(expected, found ?? null);

export const flagsOf = ({ opinions, summarizing }: Turn) => [
  ...opinions.flatMap(({ flags }) => flags),
  ...(summarizing?.flags ?? []),
];

export function checkExpectations(expectations: Expectations, turn: Turn): Check[] {
  const { agents, tools, modelCalls, contains, lacks, stances, outcome, flags } = expectations;
  const { facts = {}, recommendation, settled, output = {}, actions } = expectations;
  const checks: Check[] = [];
  // A specialist may have a model of its own where there is no default one.
  const hadModel = turn.model !== null || turn.usage.calls > 0;
  const check = (key: Check["key"], expected: string, found: string, passed: boolean, needsModel = false) =>
    checks.push({ key, expected, found, passed: needsModel && !hadModel ? null : passed });

  const routed = turn.route?.agents ?? [];
  if (agents) check("agents", show(agents), show(routed), sameSet(agents, routed));

  for (const [name, expected] of Object.entries(facts)) {
    const found = turn.facts[name]?.value;
    const isDeclared = Object.hasOwn(turn.team.facts ?? {}, name);
    // With no model, code reads only what is beyond doubt. So a missing fact is no failure then, but a wrong one is.
    const needsModel = isDeclared && expected !== null && found === undefined;
    const passed = isDeclared && sameValue(expected, found);
    check("facts", `${name} is ${showValue(expected)}`, showValue(found), passed, needsModel);
  }

  const called = turn.tasks.flatMap(({ toolCalls }) => toolCalls.filter(({ error }) => !error).map(({ tool }) => tool));
  for (const tool of tools ?? []) {
    const wasCalled = called.includes(tool);
    check("tools", tool, show(called), wasCalled, !wasCalled && onlyModelCalls(turn, tool));
  }
  const cited = citedModelCalls(turn);
  for (const tool of modelCalls ?? []) check("modelCalls", tool, show(cited), cited.includes(tool), true);
  if (actions) {
    const passed = pairOff(actions, turn.actions);
    // With no model, only grounding tools make proposals. So a missing proposal cannot count as a failure then.
    const mayLack = turn.actions.length < Math.max(1, actions.length);
    const needsModel = mayLack && turn.team.specialists.some((specialist) => specialist.tools.length > 0);
    check("actions", showActions(actions), showActions(turn.actions), passed, needsModel);
  }

  const answer = fold(turn.answer);
  const checkText = (key: "contains" | "lacks", text: string) => {
    const isThere = answer.includes(fold(text));
    check(key, text, `an answer ${isThere ? "with" : "without"} it`, isThere === (key === "contains"));
  };
  for (const text of contains ?? []) checkText("contains", text);
  for (const text of lacks ?? []) checkText("lacks", text);

  const wanted = Array.isArray(stances)
    ? (routed.length ? routed : ["someone"]).map((agent) => [agent, stances] as const)
    : Object.entries(stances ?? {});
  for (const [agent, right] of wanted) {
    const stance = turn.opinions.find((opinion) => opinion.agent === agent)?.stance;
    check("stances", `${agent} says ${right.join(" or ")}`, stance ?? "none", right.includes(stance ?? ""), true);
  }
  const advice = turn.recommendation;
  if (recommendation) {
    const stance = advice?.stance ?? "none";
    check("recommendation", recommendation.join(" or "), stance, recommendation.includes(stance), true);
  }
  if (settled !== undefined) {
    const found = advice ? [advice.settled, ...advice.doubts].join(". ") : "no recommendation";
    check("settled", String(settled), found, advice?.settled === settled, true);
  }
  for (const [agent, fields] of Object.entries(output)) {
    const given = turn.opinions.find((opinion) => opinion.agent === agent)?.output;
    for (const [field, expected] of Object.entries(fields)) {
      const found = isRecord(given) ? given[field] : undefined;
      const passed = isRecord(given) && sameValue(expected, found);
      check("output", `${agent}.${field} is ${showValue(expected)}`, showValue(found), passed, true);
    }
  }
  const ended = turn.review?.outcome;
  if (outcome)
    check(
      "outcome",
      outcome.join(" or "),
      ended ?? "no review",
      outcome.some((one) => one === ended),
      true,
    );
  const raised = flagsOf(turn).map(({ kind }) => kind);
  if (flags) check("flags", show(flags), show(raised), sameSet(flags, raised), true);
  return checks;
}

export const showAction = ({ agent, tool, args }: ExpectedAction | Action) =>
  `${agent ? `${agent}: ` : ""}${tool}${args ? `(${JSON.stringify(args)})` : ""}`;

const showActions = (some: (ExpectedAction | Action)[]) => some.map(showAction).join(", ") || "none";

const fits = ({ tool, agent, args = {} }: ExpectedAction, action: Action) =>
  tool === action.tool &&
  (agent ?? action.agent) === action.agent &&
  Object.entries(args).every(([name, value]) => isRecord(action.args) && sameValue(value, action.args[name]));

/**
 * Whether each expected action matches a proposal of its own, with no proposal left over. A call that is proposed twice
 * fails.
 */
function pairOff([expected, ...rest]: ExpectedAction[], proposed: Action[]): boolean {
  if (!expected || rest.length + 1 !== proposed.length) return !expected && proposed.length === 0;
  return proposed.some((action, at) => fits(expected, action) && pairOff(rest, proposed.toSpliced(at, 1)));
}

function onlyModelCalls({ team }: Turn, tool: string): boolean {
  const listed = (key: "grounding" | "tools") =>
    team.specialists.some((specialist) => specialist[key].some((name) => name === tool || name.includes("/")));
  return tool === SEARCH_TOOL || (listed("tools") && !listed("grounding"));
}

/** Returns the tools that the model called with arguments, if it then cited evidence that only such a call gave. */
function citedModelCalls({ tasks }: Turn): string[] {
  return tasks.flatMap(({ toolCalls, output }) => {
    const handed = toolCalls.filter(({ by }) => by === "code").flatMap(({ evidence }) => evidence);
    const fresh = citedIds(output?.opinion?.text ?? "").filter((id) => !handed.includes(id));
    return toolCalls
      .filter(
        ({ by, args, evidence }) =>
          by === "model" && Object.keys(args ?? {}).length > 0 && evidence.some((id) => fresh.includes(id)),
      )
      .map(({ tool }) => tool);
  });
}
