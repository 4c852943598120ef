import { PlenumError } from "../contracts/errors.ts";

const VARIABLE = /\$\{(\w+)(?::-([^}]*))?\}/g;

/** Fills in `${VAR}` and `${VAR:-default}` from the environment, in every string of a JSON value. */
export function expandVariables<Value extends object>(value: Value, where: string): Value {
  const fill = (_match: string, name: string, fallback?: string) => {
    const found = process.env[name] || fallback;
    if (found !== undefined) return found;
    throw new PlenumError(
      "bad_team",
      `${where}: the variable ${name} is not set. Set it in the environment or in .env.`,
    );
  };
  return JSON.parse(JSON.stringify(value), (_key, item) =>
    typeof item === "string" ? item.replace(VARIABLE, fill) : item,
  );
}
