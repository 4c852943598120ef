import { z } from "zod";
import { PlenumError } from "../../contracts/errors.ts";
import type { FactValues } from "../../contracts/facts.ts";
import { fold } from "../../contracts/fold.ts";
import { findLabelled } from "../../contracts/labels.ts";
import { parseWith } from "../../contracts/parse-with.ts";
import { parseJson } from "../../model/find-json.ts";
import type { Team } from "../../team-files/team.ts";

/**
 * Validates the facts that a person gave outright against the team's schema. Text from a command line or a form is
 * converted to the field's type, and empty text takes the fact back, as null does. Throws `bad_request`.
 */
export function checkGivenFacts(team: Team, given: FactValues): FactValues {
  const shape = team.resources.facts?.shape ?? {};
  const checked = Object.entries(given).map(([key, value]) => {
    const name = findLabelled(team, Object.keys(shape), key);
    if (name === undefined) {
      const known = Object.keys(shape).join(", ") || "none";
      throw new PlenumError("bad_request", `The ${team.name} team has no fact "${key}". Its facts are: ${known}.`);
    }
    const typed = typeof value === "string" ? fromText(shape[name], value.trim()) : value;
    return [name, typed == null ? null : parseWith(shape[name], typed, "bad_request", `The fact ${name}`)];
  });
  return Object.fromEntries(checked);
}

/**
 * Converts text to the first reading that suits the field. If none does, it returns the text, so that the error can
 * show it.
 */
function fromText(field: z.ZodType, text: string): unknown {
  if (text === "" || text === "null") return null;
  const meanings = [
    text,
    parseJson(text) ?? parseJson(fold(text)),
    z.stringbool().safeParse(text).data,
    text.split(/[,、]/).map((item) => item.trim()),
    // A comma before three digits groups them, so "8,000, 500" is two numbers.
    parseJson(`[${fold(text)}]`),
  ].filter((meaning) => meaning != null);
  const issuesOf = (meaning: unknown) => field.safeParse(meaning).error?.issues ?? [];
  const hasItsType = (meaning: unknown) =>
    !issuesOf(meaning).some(({ code, path }) => code === "invalid_type" && path.length === 0);
  return meanings.find((meaning) => issuesOf(meaning).length === 0) ?? meanings.find(hasItsType) ?? text;
}
