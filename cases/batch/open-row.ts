// Opens a row's case, at most once. The database is the only record of what a batch has done, so the command line and
// the console can each finish a batch that the other began.
import { isUtf8 } from "node:buffer";
import type { BatchRow, OpenedRow } from "../../contracts/batch.ts";
import { canRetry } from "../../contracts/can-retry.ts";
import type { Case } from "../../contracts/case.ts";
import type { Upload } from "../../contracts/document.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { fileTypeOf, TEXT_TYPES } from "../../contracts/file-types.ts";
import { decodeText } from "../../documents/decode-text.ts";
import type { Cases } from "../cases.ts";
import { digestFile } from "../store/digest.ts";

export interface RowOptions {
  /** The cases as `caller` may see them. */
  cases: Cases;
  caller: string;
  team: { name: string; nameOrPath: string };
  hasModel: boolean;
  encoding?: string;
  signal?: AbortSignal;
}

type Opened = OpenedRow & { case: Case };

const hasCode = (error: unknown, ...codes: string[]) => error instanceof PlenumError && codes.includes(error.code);

/**
 * Returns the idempotency keys of a row, which depend on everything that the team is given and on nothing else.
 * `shared` is the same for everyone. `own` is used when the row's case belongs to someone else, and this caller may not
 * see it.
 */
async function keysOf({ team, caller }: RowOptions, { key, request, title, facts }: BatchRow, files: Upload[]) {
  const contents = [];
  for (const { name, bytes } of files) contents.push([name, await digestFile(bytes)]);
  const given = Object.entries(facts).sort(([a], [b]) => (a < b ? -1 : 1));
  const identity = ["batch", team.name, key, request, title, given, contents];
  return { shared: JSON.stringify(identity), own: JSON.stringify([...identity, caller]) };
}

async function findByKeys(cases: Cases, keys: { shared: string; own: string }): Promise<Case | undefined> {
  const found = (await cases.submitted(keys.own)) ?? (await cases.submitted(keys.shared));
  return found && cases.get(found.id);
}

/** Finds the case that an earlier run opened for this row. */
export const findRowCase = async (options: RowOptions, row: BatchRow, files: Upload[]) =>
  findByKeys(options.cases, await keysOf(options, row, files));

/**
 * Returns a follow-up if the case's first run lacked something that this run has: a model, or the encoding of some
 * files. Returns undefined once a person has acted on the case.
 */
function secondTry({ hasModel, encoding }: RowOptions, { status, turns: [turn, later] }: Case, files: Upload[]) {
  if (!turn || later || turn.decision || (status !== "done" && status !== "awaiting_decision")) return undefined;
  const lackedModel = hasModel && turn.model === null && turn.usage.calls === 0;
  const lackedEncoding = files.filter(({ name, bytes }, at) => {
    if (!encoding || !turn.attachments[at]?.error || isUtf8(bytes)) return false;
    try {
      return TEXT_TYPES.some((type) => type === fileTypeOf(name)) && decodeText(name, bytes, encoding).trim();
    } catch {
      return false;
    }
  });
  return lackedModel || lackedEncoding.length ? { request: turn.request, files: lackedEncoding, encoding } : undefined;
}

/** A case that a person has decided, held or canceled has no work left. */
export function hasWorkLeft(options: RowOptions, current: Case, files: Upload[]): boolean {
  const turn = current.turns.at(-1);
  return (
    current.status === "running" ||
    Boolean(secondTry(options, current, files) ?? (turn && canRetry(current.status, turn)))
  );
}

/** Opens the row's case. If the row has a case already, runs whatever is left to do in it. */
export async function openRow(options: RowOptions, row: BatchRow, files: Upload[]): Promise<Opened> {
  const { cases, team, encoding, signal } = options;
  const keys = await keysOf(options, row, files);
  const { request, title, assignee, facts } = row;
  const input = { team: team.nameOrPath, request, title, assignee, files, encoding, signal };
  const create = async (idempotencyKey: string): Promise<Opened> => {
    const started = await cases.create({ ...input, ...(Object.keys(facts).length && { facts }), idempotencyKey });
    return { case: started.case, outcome: started.repeated ? "kept" : "opened" };
  };
  const known = await findByKeys(cases, keys);
  if (known) return takeUp(options, await followAssignee(cases, known, row), files);
  try {
    return await create(keys.shared);
  } catch (error) {
    if (!hasCode(error, "conflict", "not_found")) throw error;
    const twin = await findByKeys(cases, keys);
    return twin ? { case: twin, outcome: "kept" } : create(keys.own);
  }
}

/** Runs what failed or was cut short. A case that another process is running is left to it. */
export async function takeUp(options: RowOptions, current: Case, files: Upload[] = []): Promise<Opened> {
  const { cases } = options;
  const kept: Opened = { case: current, outcome: "kept" };
  if (!hasWorkLeft(options, current, files)) return kept;
  const again = secondTry(options, current, files);
  try {
    const started = await (again ? cases.followUp(current.id, again) : cases.resume(current.id));
    return { case: started.case, outcome: "resumed" };
  } catch (error) {
    if (hasCode(error, "conflict")) return kept;
    throw error;
  }
}

/**
 * Reassigns the case if the sheet names a new assignee. A former assignee is ignored, since a person has moved the case
 * on since.
 */
export async function followAssignee(cases: Cases, current: Case, { assignee }: BatchRow): Promise<Case> {
  if (!assignee || assignee === current.assignee) return current;
  const { entries } = await cases.audit({ case: current.id, limit: 1000 });
  const isFormer = entries.some(({ details }) => details.assignee === assignee);
  return isFormer ? current : cases.update(current.id, { assignee });
}
