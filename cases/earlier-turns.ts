import { startTurn } from "../contracts/apply-event.ts";
import type { Case, Turn } from "../contracts/case.ts";
import type { CaseSetup } from "../contracts/case-export.ts";
import { PlenumError } from "../contracts/errors.ts";
import type { Opinion } from "../contracts/opinion.ts";
import type { TaskInput } from "../contracts/task.ts";
import { recall, restoreInput } from "../graphs/recall.ts";
import { readSetup } from "./store/case-rows.ts";
import type { CaseRow, Db } from "./store/database.ts";
import { readCase } from "./store/event-log.ts";

/** Where an answer turns to a specialist's opinion, or from the opinions to what follows them. */
const HEADING = /^## ([\w-]+)(?: \(.*\))?$/gm;
const CLOSING_HEADINGS = ["Facts", "Dissent", "Sources"];

/** All that came before one of a case's turns, oldest first. */
export const earlierTurns = ({ turns }: Case, setup: CaseSetup, turn: Turn): Turn[] => [
  ...chatTurns(setup, turn),
  ...turns.slice(0, turns.indexOf(turn)),
];

/** All that a task was sent, with what its record omits. */
export async function readInput(db: Db, row: CaseRow, taskId: string): Promise<TaskInput> {
  const current = await readCase(db, row);
  for (const turn of current.turns) {
    const task = turn.tasks.find((each) => each.id === taskId);
    if (!task) continue;
    const earlier = earlierTurns(current, await readSetup(db, row), turn);
    return restoreInput(task.input, earlier.map(recall), task.agent);
  }
  throw new PlenumError("not_found", `Case ${row.id} has no task with that id. Its turns list their tasks.`);
}

/** What came before a case in a chat that is kept elsewhere, as turns of the team that runs `turn`. */
function chatTurns({ chat = [] }: CaseSetup, turn: Turn): Turn[] {
  const blank = startTurn({ ...turn, type: "turn.started", at: turn.startedAt, attachments: [] });
  const names = turn.team.specialists.map(({ name }) => name);
  return chat.map(({ request, answer }) => ({ ...blank, request, opinions: opinionsIn(answer, names) }));
}

/** Each specialist's own words, from an answer as the team composed it. */
function opinionsIn(answer: string, names: string[]): Opinion[] {
  const known = [...names, ...CLOSING_HEADINGS];
  const headings = [...answer.matchAll(HEADING)].filter(([, name = ""]) => known.includes(name));
  return headings.flatMap(({ 0: heading, 1: agent = "", index }, place) => {
    if (!names.includes(agent)) return [];
    const text = answer.slice(index + heading.length, headings[place + 1]?.index).trim();
    return { agent, status: "answered", text, stance: null, evidence: [], flags: [], error: null };
  });
}
