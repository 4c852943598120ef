import { gatherPassages } from "../documents/search/gather-passages.ts";
import { unreadPages } from "../documents/unread-pages.ts";
import { countTokens } from "../model/count-tokens.ts";
import { SEARCH_TOOL } from "../tools/search-tool.ts";
import type { Tool } from "../tools/tool.ts";
import { recordCall, runTool } from "./call-tool.ts";
import type { Workspace } from "./workspace.ts";

/** The share of the window that passages may take. The rest is for tool results, peers' words and the answer. */
const PASSAGE_SHARE = 0.6;
/** With no model, as much as a person will read. */
const READER_TOKENS = 6000;

/** Gathers the evidence that a specialist has before its model speaks: its grounding tools, then its documents. */
export async function ground(workspace: Workspace, grounding: Tool[]): Promise<void> {
  const results = await Promise.all(grounding.map(({ name }) => runTool(workspace, grounding, name, {})));
  for (const result of results) recordCall(workspace, "code", result);

  const { team, specialist, model, attachments } = workspace.assignment;
  const { request, earlierRequests } = workspace.input;
  const library = team.resources.libraries.get(specialist.name);
  if (!library && attachments.length === 0) return;
  workspace.attention.push(...[...attachments, ...(library?.documents ?? [])].flatMap(unreadPages));

  const free = model && (await model.window()) - model.maxOutputTokens - countTokens(specialist.prompt + request);
  const room = free === null ? READER_TOKENS : Math.max(0, Math.floor(free * PASSAGE_SHARE));
  const { attached, found, leftOut } = gatherPassages({ library, attachments, request, earlierRequests, room });
  if (attached.length)
    workspace.report({ type: "evidence.found", evidence: workspace.evidence.add("attachment", attached) });
  if (library) recordCall(workspace, "code", { tool: SEARCH_TOOL, args: {}, findings: found, error: null });
  if (leftOut.length) {
    // It names no specialist, so the reader is told once for the whole team.
    const text = `Only the best passages of ${leftOut.join(", ")} were read: the whole did not fit.`;
    workspace.attention.push({ kind: "dropped_evidence", text });
  }
}
