import { parse, YAMLError, type ErrorCode as YamlErrorCode } from "yaml";
import { type ErrorCode, messageOf, PlenumError } from "../contracts/errors.ts";

const REMEDIES: Partial<Record<YamlErrorCode, string>> = {
  BLOCK_AS_IMPLICIT_KEY: "Put text that holds a colon in quotes.",
  MULTIPLE_DOCS: "Remove the second ---: a file holds one document.",
};

/** An empty file is an empty mapping, and a key with no value is as good as absent. `where` names the file in errors. */
export function parseYaml(text: string, code: ErrorCode, where: string): unknown {
  try {
    return parse(text, (_key, value) => value ?? undefined, { logLevel: "error" }) ?? {};
  } catch (error) {
    const remedy = error instanceof YAMLError && REMEDIES[error.code];
    const problem = messageOf(error)
      .trimEnd()
      .replace(/; please use \S+/, "");
    throw new PlenumError(code, `${where} is not valid YAML: ${problem}${remedy ? `\n${remedy}` : ""}`);
  }
}
