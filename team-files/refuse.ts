import { PlenumError } from "../contracts/errors.ts";

/** Throws `bad_team`. `where` names the file, or the place in code. */
export function refuse(where: string, problem: string): never {
  throw new PlenumError("bad_team", `${where}: ${problem}`);
}

/** Refuses the first name in `used` that is not in `known`, and lists the valid ones. */
export function requireKnown(where: string, key: string, kind: string, used: string[], known: string[], remedy = "") {
  const unknown = used.find((name) => !known.includes(name));
  if (!unknown) return;
  refuse(where, `${key}: unknown ${kind} "${unknown}". This team has: ${known.join(", ") || "none"}.${remedy}`);
}
