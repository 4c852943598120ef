import type { Document } from "../contracts/document.ts";
import type { TaskProgress } from "../contracts/task.ts";
import type { Specialist } from "../contracts/team.ts";
import type { Model, Models } from "../model/model.ts";
import type { Team } from "../team-files/team.ts";

/** All that a specialist has for one task, besides the task's input. */
export interface Assignment {
  team: Team;
  specialist: Specialist;
  /** Null: it lays out its evidence and writes nothing. */
  model: Model | null;
  attachments: Document[];
  context: unknown;
  /** Names the task, and is the same in every attempt. */
  key: string;
  signal: AbortSignal;
}

export type Report = (progress: TaskProgress) => void;

export function modelOf(team: Team, { model, endpoint }: Specialist, models: Models): Model | null {
  return models({ model, endpoint: endpoint ? team.resources.endpoints[endpoint] : undefined });
}
