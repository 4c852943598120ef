import type { NewCase, Upload } from "../../cases/cases.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { fileTypeFor, fileTypeOf } from "../../contracts/file-types.ts";
import { enforceLimit, LIMITS } from "../../contracts/limits.ts";
import { textUpload } from "../text-upload.ts";
import type { ChatRequest, Part } from "./chat-schemas.ts";
import { unpack } from "./front-ends.ts";

/** Tools read every earlier request, so each costs time. */
const MAX_EARLIER_MESSAGES = 500;

const NO_BYTES = new Uint8Array();
const SEND_CONTENT = 'Send "text", a "file" with its filename and file_data, or an "image_url" with a data: address.';

interface Message {
  role: string;
  text: string;
  files: Upload[];
}

/**
 * Makes a case of a chat. The last user message is the request, and the case also gets the earlier exchanges and the
 * files of every message. Only a fault in the last message is refused. A front end sends the earlier ones again each
 * time, so refusing one of those would end the chat for good.
 */
export function readChat({ model, messages: sent, facts, summary, encoding }: ChatRequest): NewCase {
  let unnamed = 0;
  const messages = sent.map((message) => readMessage(message, () => `attachment-${++unnamed}`));
  const last = messages.findLast(({ role }) => role === "user");
  const unread = last?.files.find((file) => file.unread)?.unread;
  if (unread) throw new PlenumError("bad_request", unread);
  if (!last?.text.trim()) throw new PlenumError("bad_request", 'The last "user" message must hold a request.');
  const characters = messages.reduce((sum, { text }) => sum + text.length, 0);
  enforceLimit("MAX_JSON_BYTES", characters, "The text of the chat");

  const chat = exchangesOf(messages.slice(0, messages.indexOf(last)))
    .slice(-MAX_EARLIER_MESSAGES)
    .filter(({ request }) => request.trim() && [...request].length <= LIMITS.MAX_REQUEST_CHARACTERS);
  const earlierFiles = messages.flatMap((message) => (message === last ? [] : message.files));
  const files = [...newest(earlierFiles, LIMITS.MAX_UPLOAD_FILES - last.files.length), ...last.files];
  return { team: model, request: last.text, chat, files, facts, summary, encoding };
}

function readMessage({ role, content }: ChatRequest["messages"][number], newName: () => string): Message {
  const parts = Array.isArray(content) ? content : [{ type: "text", text: content ?? "" }];
  const text = parts.flatMap((part) => part.text ?? []).join("\n");
  if (role === "assistant") return { role, text, files: [] };
  const unpacked = unpack(text);
  const attached = parts.filter((part) => typeof part.text !== "string").map((part) => uploadOf(part, newName));
  const words = role === "user" ? unpacked.text : "";
  return { role, text: words, files: [...unpacked.files.map(textUpload), ...attached] };
}

function uploadOf({ type, file, image_url: image }: Part, newName: () => string): Upload {
  const data = file?.file_data ?? (typeof image === "string" ? image : image?.url);
  const [prefix = "", mediaType = ""] = /^data:([^,]*),/.exec(data?.slice(0, 300) ?? "") ?? [];
  const given = file?.filename?.normalize("NFC") || newName();
  // Plenum fetches no address that a message names.
  if (data == null || (!prefix && !file)) {
    return { name: given, bytes: NO_BYTES, unread: `A team cannot read this "${type}" part. ${SEND_CONTENT}` };
  }
  const ending =
    fileTypeFor(mediaType) ?? (file?.filename ? "" : /^\w+\/(\w+)/.exec(mediaType)?.[1]?.replace(/^/, "."));
  return {
    name: fileTypeOf(given) ? given : given + (ending ?? ""),
    bytes: Buffer.from(data.slice(prefix.length), "base64"),
  };
}

function exchangesOf(messages: Message[]) {
  const exchanges: { request: string; answer: string }[] = [];
  for (const { role, text } of messages) {
    const latest = exchanges.at(-1);
    if (role === "user") exchanges.push({ request: text, answer: "" });
    else if (role === "assistant" && latest) latest.answer = text;
  }
  return exchanges;
}

/** Keeps the newest files. The others keep only their names, so that the answer can say that they were not read. */
function newest(files: Upload[], room: number): Upload[] {
  const unread = `Only the newest ${LIMITS.MAX_UPLOAD_FILES} files of a chat are read. Attach it again if it matters.`;
  return files.map((file, at) => ({
    ...file,
    mayBeUnreadable: true,
    ...(at < files.length - room && { bytes: NO_BYTES, unread }),
  }));
}
