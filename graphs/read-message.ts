import { extname } from "node:path";
import type { BaseMessage } from "@langchain/core/messages";
import { z } from "zod";
import type { Upload } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";
import { fileTypeFor } from "../contracts/file-types.ts";

const Words = z.string().optional().catch(undefined);

/** The fields of a file, picture or text document in LangChain's blocks of both generations, and in OpenAI's. */
const Block = z.object({
  type: z.string(),
  mimeType: Words,
  mime_type: Words,
  data: z
    .union([z.string(), z.instanceof(Uint8Array)])
    .optional()
    .catch(undefined),
  text: Words,
  url: Words,
  title: Words,
  filename: Words,
  metadata: z.object({ filename: Words, name: Words }).optional().catch(undefined),
  file: z.object({ filename: Words, file_data: Words }).optional().catch(undefined),
  image_url: z
    .union([z.string(), z.object({ url: z.string() }).transform(({ url }) => url)])
    .optional()
    .catch(undefined),
});

const DATA_URL = /^data:([^;,]*)[^,]*;base64,/;

/**
 * Reads a chat message's text as the request, and each of its other blocks as a file. Throws if a block only links to
 * its file.
 */
export function readMessage({ content }: BaseMessage): { request: string; uploads: Upload[] } {
  if (typeof content === "string") return { request: content, uploads: [] };
  const blocks = z.array(Block).parse(content);
  const texts = blocks.flatMap(({ type, text }) => (type === "text" && text ? [text] : []));
  return { request: texts.join("\n"), uploads: blocks.filter(({ type }) => type !== "text").map(uploadOf) };
}

function uploadOf(block: z.infer<typeof Block>, index: number): Upload {
  const { type, data, text, metadata, file } = block;
  const link = block.url ?? block.image_url ?? file?.file_data ?? (typeof data === "string" ? data : "");
  const [header, inLink] = DATA_URL.exec(link) ?? [];
  const mediaType = block.mimeType ?? block.mime_type ?? inLink ?? "text/plain";
  const given =
    metadata?.filename ?? metadata?.name ?? block.filename ?? file?.filename ?? block.title ?? `${type}-${index + 1}`;
  const name = extname(given) ? given : given + (fileTypeFor(mediaType) ?? "");

  const content = header ? link.slice(header.length) : (data ?? file?.file_data);
  if (content !== undefined)
    return { name, bytes: typeof content === "string" ? Buffer.from(content, "base64") : content };
  if (text !== undefined) return { name, bytes: Buffer.from(text) };
  throw new PlenumError(
    "unreadable_document",
    `${name}: the message holds only a link or an id for it, and Plenum fetches nothing. Attach the file itself.`,
  );
}
