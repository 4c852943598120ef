import type { ReadProgress } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";
import { assumedFacts } from "../contracts/fact-values.ts";
import { notice } from "../contracts/notices/notice.ts";
import { firstEvidence } from "../documents/search/first-evidence.ts";
import { countTokens } from "../model/count-tokens.ts";
import { takesNothing } from "../model/plain-schema.ts";
import { resolveTools } from "../tools/resolve-tools.ts";
import { SEARCH_TOOL } from "../tools/search-tool.ts";
import type { Tool } from "../tools/tool.ts";
import { callTool, offerOf, recordCall } from "./call-tools.ts";
import { ATTACHMENT } from "./conversation.ts";
import type { NodeRun, State, Update } from "./state.ts";

/**
 * Gathers a specialist's evidence before its first model call. Passages that the whole team sees get the first ids, so
 * that every specialist's prompt starts alike. A specialist that already has an opinion keeps that opinion's evidence.
 */
export async function ground(state: State, run: NodeRun): Promise<Update> {
  const input =
    run.readFacts && state.input.kind !== "critique" ? await run.readFacts(state.input, run.call) : state.input;
  return { input, ...(await gather({ ...state, input }, run)) };
}

async function gather(state: State, run: NodeRun): Promise<Update> {
  const { input } = state;
  const { specialist, model, evidence, report } = run;
  if (!model && input.kind !== "draft") {
    const problem = "A specialist needs a model to take part in review. Set OPENAI_BASE_URL and OPENAI_MODEL.";
    throw new PlenumError("bad_settings", problem);
  }
  if (input.own && input.kind === "critique") return {};
  if (input.own) report({ type: "evidence.found", evidence: evidence.items });
  if (input.own && input.kind === "draft") {
    const { text, flags } = input.own;
    report({ type: "text.delta", text });
    return { written: { text, truncated: flags.some(({ kind }) => kind === "truncated"), evidence: evidence.items } };
  }

  const [tools, passages] = await Promise.all([toolsOf(state, run), passagesOf(state, run)]);
  // With all of the documents in the prompt there is nothing to search for, and an offered tool costs tokens.
  const offered = [...tools.callable, ...(passages.hasMore ? [SEARCH_TOOL] : [])];
  if (input.own) return { offered };

  run.notices.push(...passages.notices);
  const shared = evidence.add(
    SEARCH_TOOL,
    passages.shared.map((passage) => ({ ...passage, shared: true })),
  );
  const attached = evidence.add(ATTACHMENT, passages.attached);
  if (attached.length) report({ type: "evidence.found", evidence: attached });
  for (const { tool, result = [] } of input.earlierActions ?? []) evidence.add(tool, result);
  const calls = await Promise.all(tools.grounding.map((tool) => callTool(state, run, tool, {})));
  for (const call of calls) recordCall(run, "code", call);
  if (run.team.resources.libraries.has(specialist.name)) {
    recordCall(run, "code", { tool: SEARCH_TOOL, args: {}, findings: [...shared, ...passages.own], error: null });
  }
  return { offered, handed: evidence.items };
}

/**
 * Resolves the specialist's tools. If an MCP server cannot provide one, that is recorded as a failed call, and the task
 * goes on without it.
 */
async function toolsOf({ input }: State, run: NodeRun) {
  const { team, specialist, model, signal } = run;
  // Tools that only the model calls are skipped when it cannot call them, so that their MCP servers are not started.
  const names = new Set([...specialist.grounding, ...(model && input.kind !== "critique" ? specialist.tools : [])]);
  const resolved = await Promise.all(
    [...names].map(async (name) => ({
      name,
      ...(await resolveTools(team.resources, name, specialist.grounding.includes(name), signal)),
    })),
  );
  for (const { name: tool, error } of resolved) {
    if (!error) continue;
    run.notices.push(notice("tool_failed", { agent: specialist.name, tool, error }));
    recordCall(run, "code", { tool, args: {}, findings: [], error });
  }
  const grounding = [...new Set(resolved.flatMap(({ first }) => first))];
  // A grounding tool that takes no arguments would return the same result again, so it is not offered to the model.
  const isSpent = (tool: Tool) => grounding.includes(tool) && takesNothing(offerOf(tool).parameters);
  const callable = resolved.flatMap(({ tools }) => tools.filter((tool) => !isSpent(tool)).map(({ name }) => name));
  return { grounding, callable: [...new Set(callable)] };
}

async function passagesOf({ input }: State, { team, specialist, model, attachments, report }: NodeRun) {
  const { request, earlierRequests, searchTerms, facts = {} } = input;
  const library = team.resources.libraries.get(specialist.name);
  if (!library && attachments.length === 0) return { shared: [], attached: [], own: [], notices: [], hasMore: false };
  const window = model && (await model.window());
  const room = model && window ? window - model.maxOutputTokens - countTokens(specialist.prompt + request) : undefined;
  const onProgress = (progress: ReadProgress) => report({ type: "task.indexing", ...progress });
  const known = { ...assumedFacts(team, facts), ...facts };
  const gathering = {
    library,
    attachments,
    request,
    earlierRequests,
    searchTerms,
    facts: known,
    window,
    room,
    onProgress,
  };
  return firstEvidence(gathering);
}
