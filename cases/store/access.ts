import { type Expression, expressionBuilder, type SqlBool } from "kysely";
import type { Tables } from "./database.ts";

/** Who is acting. A lead sees every case. */
export interface Caller {
  name: string;
  lead: boolean;
}

/** The name of whoever did not sign in: a command, a program, or a caller of a server that has no tokens. */
export const LOCAL = "local";

/**
 * The caller for commands and programs. It sees every case, since whoever can open the database can read all of it
 * anyway.
 */
export const OPERATOR: Caller = { name: LOCAL, lead: true };

const row = expressionBuilder<Tables, "cases">();

/** The cases that this person opened, and those that are assigned to them. */
export const waysToOwn = (name: string): Expression<SqlBool>[] => [
  row("cases.created_by", "=", JSON.stringify(name)),
  row("cases.assignee", "=", JSON.stringify(name)),
  ...(name === LOCAL ? [row("cases.created_by", "is", null)] : []),
];

/** True of the cases from before anyone signed in, until they are assigned. */
export const belongsToNobody = row.and([row("cases.created_by", "is", null), row("cases.assignee", "is", null)]);

/** This is the only rule of access: a caller sees each case that meets any of these conditions. */
export const waysToSee = ({ name, lead }: Caller): Expression<SqlBool>[] =>
  lead ? [row.and([])] : [...waysToOwn(name), belongsToNobody];

/** For the `where` of every query that finds cases for a caller. */
export const visibleTo = (caller: Caller): Expression<SqlBool> => row.or(waysToSee(caller));
