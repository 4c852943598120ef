import { ITS_OWN_LANGUAGE, languageOf, languageTag } from "../contracts/language.ts";
import type { Evidence } from "../contracts/opinion.ts";
import type { Workspace } from "./workspace.ts";

/** A small model goes through the items one by one. With more than these, it would never come to the request. */
const FEW_ITEMS = 5;
const MAX_BRIEF_CHARACTERS = 500;

/** An English example draws a small model into English. */
const CITING = {
  en: (id: string) => `According to [${id}], ...`,
  ja: (id: string) => `[${id}]によると、…`,
  ko: (id: string) => `[${id}]에 따르면 …`,
};

/** It comes last, where a small model heeds it most. With no peers and no evidence, the specialist's own prompt rules. */
export function answerInstruction(workspace: Workspace, evidence: Evidence[], canCall: boolean): string {
  const { request, peers } = workspace.input;
  const language = languageOf(request);
  const isNamed = language !== ITS_OWN_LANGUAGE;
  const part =
    peers.length > 0 &&
    `Your part is only ${workspace.assignment.specialist.name}. Others answer the rest (${peers.map(({ name }) => name).join(", ")}).`;
  if (evidence.length === 0) return lines(part, isNamed && `Write in ${language}.`);
  return lines(
    part,
    part && briefOf(workspace),
    isNamed && "Put only a source's exact words in quotation marks, untranslated.",
    `Answer ${howToAnswer(workspace, evidence)}. Add no fact or sum of your own.`,
    canCall && offerTools(workspace, evidence),
  );
}

const lines = (...parts: (string | false)[]) => parts.filter(Boolean).join("\n");

/** A small model calls a tool only if the very last words offer that. It seldom notices by itself that it has to. */
const offerTools = (workspace: Workspace, evidence: Evidence[]) =>
  workspace.input.kind === "draft" && evidence.some(({ incomplete }) => incomplete)
    ? "The evidence is not complete, so do not answer yet. Reply only with a tool call for the part that is missing."
    : `Only if the evidence lacks something for ${partOf(workspace)}, do not answer yet: use a tool first.`;

/** Without this after a tool's result, a small model answers the tool, or gives only its last line. */
export const answerReminder = (workspace: Workspace, evidence: Evidence[]) =>
  `When you have what you need, answer ${howToAnswer(workspace, evidence)}.`;

/** The opening of the specialist's own prompt. Unless it is said again, a small model answers its peers' parts too. */
function briefOf({ assignment }: Workspace): string {
  const [opening = ""] = assignment.specialist.prompt.split("\n\n", 1);
  return opening.length <= MAX_BRIEF_CHARACTERS ? opening : "";
}

const partOf = ({ input }: Workspace) => (input.peers.length ? "your part" : "the request");

function howToAnswer(workspace: Workspace, evidence: Evidence[]): string {
  const { request } = workspace.input;
  const what = `${partOf(workspace)} in ${languageOf(request)}`;
  if (!evidence[0]) return what;
  const example = CITING[languageTag(request) ?? "en"](evidence[0].id);
  return evidence.length > FEW_ITEMS
    ? `${what}, in a few sentences. Begin with what was asked for. Then say why, citing the source ("${example}")`
    : `${what}, in a few sentences that cite the evidence ("${example}")`;
}
