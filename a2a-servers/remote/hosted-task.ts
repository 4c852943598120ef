import type { TaskContext } from "../../agents/task-context.ts";
import { notice } from "../../contracts/notices/notice.ts";
import type { Opinion } from "../../contracts/opinion.ts";
import type { TaskInput, TaskOutput } from "../../contracts/task.ts";
import { bestOfAttachments } from "../../documents/search/first-evidence.ts";

/** As much of the attachments as keeps a message well under MAX_JSON_BYTES. The host searches within it. */
const ATTACHMENT_TOKENS = 150_000;

/** What a Plenum specialist in another process is told beside its task. The case's `context` stays here. */
export async function settingFor({ team, specialist, attachments, turnKey, turnCalls }: TaskContext, input: TaskInput) {
  const { passages, cut: files } = await bestOfAttachments({ ...input, attachments }, ATTACHMENT_TOKENS);
  const isSent = new Set(passages);
  const sent = attachments.map((file) => ({ ...file, passages: file.passages.filter((each) => isSent.has(each)) }));
  const toolResults = await Promise.all(
    [...turnCalls].map(async ([key, findings]) => ({ key, findings: await findings })),
  );
  const notices = files.length ? [notice("dropped_evidence.long_files", { agent: specialist.name, files })] : [];
  return { setting: { key: turnKey, team: team.name, stances: team.stances, attachments: sent, toolResults }, notices };
}

/** An approved action runs a tool of this team, and another server must not choose that call. */
const withoutProposals = ({ proposals: _, ...opinion }: Opinion): Opinion => opinion;

/**
 * Renames a remote specialist's output to the name that it has in this team. It throws if the output is not what the
 * task asked for.
 */
export function acceptOutput(
  { team, specialist: { name } }: TaskContext,
  input: TaskInput,
  output: TaskOutput,
): TaskOutput {
  const { opinion, critiques, error } = output;
  const hasNoModel = opinion !== null && output.usage.calls === 0;
  const asked = input.kind === "critique" && !error ? input.opinions.map(({ agent }) => agent) : [];
  const hasStance = opinion?.stance
    ? team.stances.includes(opinion.stance)
    : error || hasNoModel || team.stances.length === 0;
  const isWhole = input.kind === "critique" ? !opinion : opinion ? hasStance : error;
  if (!isWhole || String(asked.toSorted()) !== String(critiques.map(({ to }) => to).toSorted())) {
    throw new Error(`its output is not a whole ${input.kind}`);
  }
  return {
    ...output,
    attention: [...output.attention, ...(hasNoModel ? [notice("no_model.remote", { agent: name })] : [])],
    opinion: opinion && { ...withoutProposals(opinion), agent: name },
    critiques: critiques.map(({ byCode: _, ...critique }) => ({ ...critique, from: name, round: input.round })),
  };
}
