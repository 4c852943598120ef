import { SEARCH_TOOL } from "../agents/team/assemble-team.ts";
import type { Turn } from "../contracts/case.ts";
import { citedIds } from "../contracts/citations.ts";
import type { Expectations } from "./scenario.ts";

export interface Check {
  /** The key under `expect`, and what it asks for. */
  expected: string;
  found: string;
  /** Null: not run, since it needs a model. */
  passed: boolean | null;
}

const show = (items: Iterable<string>) => [...items].join(", ") || "none";
const sameSet = (a: string[], b: string[]) =>
  new Set([...a, ...b]).size === new Set(a).size && new Set(a).size === new Set(b).size;
const fold = (text: string) => text.normalize("NFKC").toLowerCase();

export function checkExpectations(
  { agents, tools, modelCalls, contains, lacks, stances, outcome, flags }: Expectations,
  turn: Turn,
): Check[] {
  const checks: Check[] = [];
  const check = (expected: string, found: string, passed: boolean, needsModel = false) =>
    checks.push({ expected, found, passed: needsModel && turn.model === null ? null : passed });

  const routed = turn.route?.agents ?? [];
  if (agents) check(`agents: ${show(agents)}`, show(routed), sameSet(agents, routed));

  const called = new Set(
    turn.tasks.flatMap(({ toolCalls }) => toolCalls.filter(({ error }) => !error).map(({ tool }) => tool)),
  );
  for (const tool of tools ?? [])
    check(`tools: ${tool}`, show(called), called.has(tool), !called.has(tool) && onlyModelCalls(turn, tool));
  const cited = citedModelCalls(turn);
  for (const tool of modelCalls ?? []) check(`modelCalls: ${tool}`, show(cited), cited.includes(tool), true);

  const answer = fold(turn.answer);
  for (const text of contains ?? []) check(`contains: ${text}`, "an answer without it", answer.includes(fold(text)));
  for (const text of lacks ?? []) check(`lacks: ${text}`, "an answer with it", !answer.includes(fold(text)));

  const wanted = Array.isArray(stances)
    ? routed.map((agent) => [agent, stances] as const)
    : Object.entries(stances ?? {});
  for (const [agent, right] of wanted) {
    const stance = turn.opinions.find((opinion) => opinion.agent === agent)?.stance ?? "none";
    check(`stances: ${agent} says ${right.join(" or ")}`, stance, right.includes(stance), true);
  }
  const ended = turn.review?.outcome;
  if (outcome)
    check(
      `outcome: ${outcome.join(" or ")}`,
      ended ?? "no review",
      ended !== undefined && outcome.includes(ended),
      true,
    );
  const raised = [...turn.opinions.flatMap((opinion) => opinion.flags), ...(turn.summarizing?.flags ?? [])].map(
    ({ kind }) => kind,
  );
  if (flags) check(`flags: ${show(flags)}`, show(new Set(raised)), sameSet(flags, raised), true);
  return checks;
}

function onlyModelCalls({ team }: Turn, tool: string): boolean {
  const listed = (key: "grounding" | "tools") =>
    team.specialists.some((specialist) => specialist[key].some((name) => name === tool || name.includes("/")));
  return tool === SEARCH_TOOL || (listed("tools") && !listed("grounding"));
}

/** The tools that the model called with arguments, where it then cited something that only such a call gave. */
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
