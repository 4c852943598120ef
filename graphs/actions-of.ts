import type { Action } from "../contracts/action.ts";
import type { Turn } from "../contracts/case.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Notice, Opinion } from "../contracts/opinion.ts";
import type { EarlierAction } from "../contracts/task.ts";

/** Notices and later turns get only the start of a call's arguments and result. The action keeps them whole. */
const SHOWN_CHARACTERS = 500;
const RECALLED_FINDINGS = 5;

const clip = (text: string) =>
  text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS).replace(/\p{Cs}$/u, "")}…` : text;

/** When several specialists propose the same call, it counts once, under the name of the first. */
function proposalsIn(opinions: Opinion[]) {
  const all = opinions.flatMap((author) => author.proposals?.map((proposal) => ({ author, ...proposal })) ?? []);
  return all.filter(({ id }, index) => all.findIndex((other) => other.id === id) === index);
}

/** Only the latest opinions count, so a task that failed and a version that was replaced leave no action. */
export const actionsOf = (opinions: Opinion[]): Action[] =>
  proposalsIn(opinions).map(({ id, author: { agent }, tool, args }) => ({ id, agent, tool, args, status: "proposed" }));

export const actionNotices = (opinions: Opinion[]): Notice[] =>
  proposalsIn(opinions).flatMap(({ author, tool, args, stance, repeats }) => {
    const call = { agent: author.agent, tool };
    return [
      notice("action.proposed", { ...call, args: clip(JSON.stringify(args)) }),
      ...(repeats ? [notice("action.repeated", call)] : []),
      ...(stance && stance !== author.stance ? [notice("action.outdated", { ...call, stance })] : []),
    ];
  });

/** What later turns are told of a turn's actions. A turn that a program kept from version 0.1.0 has none. */
export const recallActions = ({ actions = [] }: Turn): EarlierAction[] =>
  actions
    .filter(({ replacedBy }) => !replacedBy)
    .map(({ tool, args, status, running, attempts, result = [] }) => {
      const findings = result.slice(0, RECALLED_FINDINGS).map(({ source, text }) => ({ source, text: clip(text) }));
      return { tool, args, status, ...(running && { running }), ...(attempts && { attempts }), result: findings };
    });
