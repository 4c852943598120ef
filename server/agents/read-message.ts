import type { Message, Part } from "@a2a-js/sdk";
import { ContentTypeNotSupportedError } from "@a2a-js/sdk/errors";
import { dataOf, FILE_TYPES, textsOf } from "../../a2a-servers/parts.ts";
import type { Upload } from "../../cases/cases.ts";
import { DecisionRequest } from "../../contracts/case-requests.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { parseWith, withoutNulls } from "../../contracts/parse-with.ts";
import { isRecord } from "../../model/find-json.ts";

/** Only a `{verdict}` data part decides, and text beside it is the note. Other data joins the request, as JSON. */
export function readMessage({ parts }: Message): { decision: DecisionRequest } | { request: string; files: Upload[] } {
  const [texts, data, files] = [textsOf(parts), dataOf(parts), parts.flatMap(uploadOf)];
  const verdict = data.filter(isRecord).find((each) => "verdict" in each);
  if (verdict) {
    if (files.length)
      throw new PlenumError("bad_request", "A verdict takes no file. Send the file first, as a follow-up.");
    const given = withoutNulls(DecisionRequest, verdict);
    const decision = parseWith(DecisionRequest, given, "bad_request", "The verdict's data part");
    return { decision: { note: texts.join("\n"), ...decision } };
  }
  const request = [...texts, ...data.map((each) => JSON.stringify(each))].join("\n");
  return { request, files };
}

function uploadOf({ content, filename, mediaType }: Part, index: number): Upload[] {
  if (content?.$case === "url") {
    throw new ContentTypeNotSupportedError("Plenum fetches no address that a message names. Send the file's bytes.");
  }
  if (content?.$case !== "raw") return [];
  const name = filename.normalize("NFC") || `attachment-${index + 1}`;
  if (/\.[a-z]+$/i.test(name)) return [{ name, bytes: content.value }];
  const [, extension] = Object.entries(FILE_TYPES).find(([type]) => mediaType.toLowerCase().startsWith(type)) ?? [];
  if (extension) return [{ name: name + extension, bytes: content.value }];
  const types = Object.keys(FILE_TYPES).join(", ");
  throw new ContentTypeNotSupportedError(`A file needs a name with its ending, or one of these media types: ${types}.`);
}
