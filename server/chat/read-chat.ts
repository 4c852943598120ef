import type { NewCase, Upload } from "../../cases/cases.ts";
import { PlenumError } from "../../contracts/errors.ts";
import type { ChatRequest } from "./chat-schemas.ts";

/** The last user message is the request. The earlier ones, and the files in all of them, go with it. */
export function readChat({ model, messages }: ChatRequest): NewCase {
  const said = messages
    .filter(({ role }) => role === "user")
    .map(({ content }) => (Array.isArray(content) ? content : [{ type: "text", text: content ?? "" }]));
  const texts = said.map((parts) => parts.flatMap(({ text }) => text ?? []).join("\n"));
  const request = texts.pop();
  // An earlier message's parts were refused when it was sent. To refuse them again would end the chat.
  const unread = said.at(-1)?.find((part) => part.text === undefined && !uploadOf(part.file));
  if (unread) {
    const remedy = 'Send "text", or a "file" with its filename and file_data';
    throw new PlenumError("bad_request", `messages: a team cannot read this "${unread.type}" part. ${remedy}.`);
  }
  if (!request?.trim()) throw new PlenumError("bad_request", 'messages: the last "user" message must hold a request.');
  return {
    team: model,
    request,
    earlierRequests: texts.filter((text) => text.trim()),
    files: said.flat().flatMap(({ file }) => uploadOf(file) ?? []),
  };
}

function uploadOf({ filename, file_data }: { filename?: string; file_data?: string } = {}): Upload | undefined {
  if (!filename || file_data === undefined) return undefined;
  return { name: filename, bytes: Buffer.from(file_data.replace(/^data:[^,]*,/, ""), "base64") };
}
