import { isRecord } from "../../model/find-json.ts";

/** Whether an MCP tool's annotations say that it changes something. Many tools that only read have none at all. */
export function saysItWrites(annotations: unknown): boolean {
  if (!isRecord(annotations)) return false;
  const { readOnlyHint, destructiveHint } = annotations;
  return readOnlyHint === false || (readOnlyHint !== true && destructiveHint === true);
}
