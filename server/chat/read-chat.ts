import type { NewCase, Upload } from "../../cases/cases.ts";
import { PlenumError } from "../../contracts/errors.ts";
import type { ChatRequest, Part } from "./chat-schemas.ts";

/**
 * The last user message is the request. The earlier ones, and the files in all of them, go with it. Only the last can be
 * refused: a front end sends the others again with every message, so refusing one would end the chat.
 */
export function readChat({ model, messages }: ChatRequest): NewCase {
  const earlier = messages
    .filter(({ role }) => role === "user")
    .map(({ content }): Part[] => (Array.isArray(content) ? content : [{ type: "text", text: content ?? "" }]));
  const last = earlier.pop() ?? [];
  const unread = last.find((part) => typeof part.text !== "string" && uploadsOf(part).length === 0);
  if (unread) {
    const remedy = 'Send "text", or a "file" with its filename and file_data';
    throw new PlenumError("bad_request", `messages: a team cannot read this "${unread.type}" part. ${remedy}.`);
  }
  const request = textOf(last);
  if (!request.trim()) throw new PlenumError("bad_request", 'messages: the last "user" message must hold a request.');
  const earlierFiles = earlier.flat().flatMap(uploadsOf);
  return {
    team: model,
    request,
    earlierRequests: earlier.map(textOf).filter((text) => text.trim()),
    files: [...earlierFiles.map((file) => ({ ...file, mayBeUnreadable: true })), ...last.flatMap(uploadsOf)],
  };
}

const textOf = (parts: Part[]) => parts.flatMap(({ text }) => text ?? []).join("\n");

function uploadsOf({ file }: Part): Upload[] {
  if (!file?.filename || typeof file.file_data !== "string") return [];
  const bytes = Buffer.from(file.file_data.replace(/^data:[^,]*,/, ""), "base64");
  return [{ name: file.filename.normalize("NFC"), bytes }];
}
