import type { NewCase, Upload } from "../../cases/cases.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { LIMITS } from "../../contracts/limits.ts";
import type { ChatRequest, Part } from "./chat-schemas.ts";

/** Tools read every earlier request, so each costs time. */
const MAX_EARLIER_MESSAGES = 500;

/**
 * The last user message is the request. The earlier ones go with it, with their answers and files. Only the last can be
 * refused: a front end sends the others again with every message, so refusing one would end the chat.
 */
export function readChat({ model, messages }: ChatRequest): NewCase {
  const exchanges = exchangesOf(messages);
  const last = exchanges.pop()?.asked ?? [];
  const unread = last.find((part) => typeof part.text !== "string" && uploadsOf(part).length === 0);
  if (unread) {
    const remedy = 'Send "text", or a "file" with its filename and file_data';
    throw new PlenumError("bad_request", `messages: a team cannot read this "${unread.type}" part. ${remedy}.`);
  }
  const request = textOf(last);
  if (!request.trim()) throw new PlenumError("bad_request", 'messages: the last "user" message must hold a request.');
  const chat = exchanges
    .slice(-MAX_EARLIER_MESSAGES)
    .map(({ asked, answered }) => ({ request: textOf(asked), answer: textOf(answered) }))
    .filter(({ request }) => request.trim() && [...request].length <= LIMITS.MAX_REQUEST_CHARACTERS);
  const latestFiles = last.flatMap(uploadsOf);
  const earlierFiles = exchanges.flatMap(({ asked }) => asked.flatMap(uploadsOf));
  const excess = Math.max(0, earlierFiles.length + latestFiles.length - LIMITS.MAX_UPLOAD_FILES);
  const files = [...earlierFiles.slice(excess).map((file) => ({ ...file, mayBeUnreadable: true })), ...latestFiles];
  return { team: model, request, chat, files };
}

function exchangesOf(messages: ChatRequest["messages"]) {
  const exchanges: { asked: Part[]; answered: Part[] }[] = [];
  for (const { role, content } of messages) {
    const parts = Array.isArray(content) ? content : [{ type: "text", text: content ?? "" }];
    const latest = exchanges.at(-1);
    if (role === "user") exchanges.push({ asked: parts, answered: [] });
    else if (role === "assistant" && latest) latest.answered = parts;
  }
  return exchanges;
}

const textOf = (parts: Part[]) => parts.flatMap(({ text }) => text ?? []).join("\n");

function uploadsOf({ file }: Part): Upload[] {
  if (!file?.filename || typeof file.file_data !== "string") return [];
  const bytes = Buffer.from(file.file_data.replace(/^data:[^,]*,/, ""), "base64");
  return [{ name: file.filename.normalize("NFC"), bytes }];
}
