import type { People } from "../contracts/api.ts";
import type { CaseInfo } from "../contracts/case.ts";
import { Refusal } from "./batch/refusal.ts";
import type { Context } from "./cases.ts";
import { LOCAL, visibleTo } from "./store/access.ts";
import { textOf } from "./store/case-rows.ts";
import type { Db } from "./store/database.ts";

const MAX_NAMES_IN_ERROR = 20;

/**
 * Lists the people whom a case can be assigned to. If none are configured, it lists the names on the cases that the
 * caller can see.
 */
export async function listPeople({ people, database, caller }: Context): Promise<People> {
  const listed = await people();
  const namesIn = (db: Db, column: "created_by" | "assignee") =>
    db.selectFrom("cases").select(`${column} as name`).where(column, "is not", null).where(visibleTo(caller));
  const onCases = async () => {
    const rows = await database.read((db) => namesIn(db, "created_by").union(namesIn(db, "assignee")).execute());
    return [caller.name, ...rows.map(({ name }) => textOf(name ?? ""))].filter((name) => name !== LOCAL);
  };
  return { people: [...new Set(listed ?? (await onCases()))].sort(), complete: listed !== null };
}

/** A case that is assigned to a misspelt name would reach nobody. Gives the name as it is stored. */
export async function requirePerson({ people }: Pick<Context, "people">, given: string): Promise<string> {
  const name = given.normalize("NFC");
  const known = await people();
  if (!known || known.includes(name)) return name;
  const names = [...new Set(known)];
  const some = names.slice(0, MAX_NAMES_IN_ERROR).join(", ") + (names.length > MAX_NAMES_IN_ERROR ? ", …" : "");
  throw new Refusal("no_person", { name, some });
}

/**
 * Returns the owner of a new case. Until people sign in, a case has no owner and everyone sees it. From then on, a case
 * that a command or a program opens belongs to `LOCAL`, so only the leads and its assignee see it.
 */
export async function creatorOf(db: Db, { caller, hasSignIn }: Context): Promise<string | null> {
  if (caller.name !== LOCAL || hasSignIn) return caller.name;
  const owned = await db.selectFrom("cases").select("key").where("created_by", "is not", null).limit(1).execute();
  return owned.length ? LOCAL : null;
}

/** What a tool gets as `task.caller`. */
export const verifiedCreator = ({ createdBy }: CaseInfo) => (createdBy === LOCAL ? null : createdBy);
