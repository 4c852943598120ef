import { MIMEType } from "node:util";
import type { Message, Part } from "@a2a-js/sdk";
import { ContentTypeNotSupportedError } from "@a2a-js/sdk/errors";
import { z } from "zod";
import { dataOf, textsOf } from "../../a2a-servers/parts.ts";
import type { NewTurn } from "../../cases/cases.ts";
import { DecisionRequest, TurnRequest } from "../../contracts/case-requests.ts";
import type { Upload } from "../../contracts/document.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { FILE_TYPES, fileTypeFor, fileTypeOf } from "../../contracts/file-types.ts";
import { parseFields } from "../../contracts/parse-with.ts";
import { isRecord } from "../../model/find-json.ts";

const { facts, summary, encoding } = TurnRequest.shape;
const TurnOptions = z.object({ facts, summary, encoding });

/** A data part may have an unrelated field called `summary`. Unless it names a style, it stays in the request. */
const isOption = ([key, value]: [string, unknown]) =>
  (key === "facts" && isRecord(value)) || (key === "summary" && value != null && summary.safeParse(value).success);

/**
 * Reads a message as a decision or as a request. A data part with `verdict` makes it a decision, and any text is then
 * the note. `facts` and `summary` come from a data part or from the metadata. Other data is added to the request as
 * JSON.
 */
export function readMessage({
  parts,
  metadata,
}: Message): { decision: DecisionRequest } | (NewTurn & { files: Upload[] }) {
  const [texts, data, files] = [textsOf(parts), dataOf(parts), parts.flatMap(uploadOf)];
  const verdict = data.filter(isRecord).find((each) => "verdict" in each);
  if (verdict) {
    if (files.length) {
      throw new PlenumError("bad_request", "A verdict takes no file. Send the file first, as a follow-up.");
    }
    return { decision: { note: texts.join("\n"), ...parseFields(DecisionRequest, verdict) } };
  }
  const given = data.filter(isRecord).flatMap((each) => Object.entries(each).filter(isOption));
  const others = data.flatMap((each) => {
    if (!isRecord(each)) return [each];
    const rest = Object.entries(each).filter((entry) => !isOption(entry));
    return rest.length ? [Object.fromEntries(rest)] : [];
  });
  const request = [...texts, ...others.map((each) => JSON.stringify(each))].join("\n");
  return { request, files, ...parseFields(TurnOptions, { ...metadata, ...Object.fromEntries(given) }) };
}

function uploadOf({ content, filename, mediaType }: Part, index: number): Upload[] {
  if (content?.$case === "url") {
    throw new ContentTypeNotSupportedError("Plenum fetches no address that a message names. Send the file's bytes.");
  }
  if (content?.$case !== "raw") return [];
  const name = filename.normalize("NFC") || `attachment-${index + 1}`;
  const ending = fileTypeOf(name) ? "" : (fileTypeFor(mediaType) ?? (/\.[a-z]+$/i.test(name) ? "" : undefined));
  if (ending !== undefined) return [{ name: name + ending, bytes: content.value, encoding: charsetOf(mediaType) }];
  const types = [...new Set(Object.values(FILE_TYPES).map(([type]) => type))].join(", ");
  throw new ContentTypeNotSupportedError(`A file needs a name with its ending, or one of these media types: ${types}.`);
}

function charsetOf(mediaType: string): string | undefined {
  try {
    return new MIMEType(mediaType).params.get("charset") ?? undefined;
  } catch {
    return undefined;
  }
}
