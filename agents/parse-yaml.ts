import { parse } from "yaml";
import { type ErrorCode, messageOf, PlenumError } from "../contracts/errors.ts";

/** An empty file is an empty mapping, and a key with no value is as good as absent. `where` names the file in errors. */
export function parseYaml(text: string, code: ErrorCode, where: string): unknown {
  try {
    return parse(text, (_key, value) => value ?? undefined, { logLevel: "error" }) ?? {};
  } catch (error) {
    throw new PlenumError(code, `${where} is not valid YAML: ${messageOf(error).trimEnd()}`);
  }
}
