import type { Assignment } from "../../agents/assignment.ts";
import type { Notice } from "../../contracts/opinion.ts";
import type { TaskInput, TaskOutput } from "../../contracts/task.ts";
import { gatherPassages } from "../../documents/search/gather-passages.ts";

/** As much of the attachments as keeps a message well under MAX_JSON_BYTES. The host searches within it. */
const ATTACHMENT_TOKENS = 150_000;

/** What a Plenum specialist in another process is told beside its task. The case's `context` stays here. */
export function settingFor(
  { team, specialist, attachments, key }: Assignment,
  { request, earlierRequests }: TaskInput,
) {
  const gathering = { library: undefined, attachments, request, earlierRequests, room: ATTACHMENT_TOKENS };
  const { attached, leftOut } = gatherPassages(gathering);
  const isSent = new Set(attached);
  const sent = attachments.map((file) => ({ ...file, passages: file.passages.filter((each) => isSent.has(each)) }));
  const text = `${specialist.name} was sent only the best passages of ${leftOut.join(", ")}: the whole is too long.`;
  const attention: Notice[] = leftOut.length ? [{ kind: "dropped_evidence", text }] : [];
  return { setting: { key, stances: team.stances, attachments: sent }, attention };
}

/** Puts that specialist's output under the name that it has in this team. Throws if it is not what the task asked for. */
export function acceptOutput(
  { team, specialist: { name } }: Assignment,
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
  const noModel = {
    kind: "no_model",
    text: `The server of ${name} has no model set, so its opinion is its evidence alone.`,
  };
  return {
    ...output,
    attention: [...output.attention, ...(hasNoModel ? [noModel] : [])],
    opinion: opinion && { ...opinion, agent: name },
    critiques: critiques.map((critique) => ({ ...critique, from: name, round: input.round })),
  };
}
