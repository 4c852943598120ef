// Chat front ends write files and work of their own into the text of messages. These are their formats.
import type { ChatRequest } from "./chat-schemas.ts";

interface Unpacked {
  /** What the person wrote. */
  text: string;
  files: { name: string; text: string }[];
}

/**
 * Open WebUI asks the chat's own model for a title, tags, follow-ups and search queries, each as a chat of one message
 * that quotes the real chat. It takes `{}` for "none", and then titles the chat with its first message.
 */
export function isHousekeeping({ messages }: ChatRequest): boolean {
  const [first, ...others] = messages.filter(({ role }) => role !== "system");
  const text = others.length === 0 && typeof first?.content === "string" ? first.content : "";
  return text.startsWith("### Task:") && /^<(chat_history|context)>/m.exec(text)?.[1] === "chat_history";
}

/** Takes the files out of a message's text. */
export const unpack = (text: string): Unpacked =>
  fromOpenWebUi(text) ?? fromLibreChatUpload(text) ?? fromLibreChatSearch(text) ?? { text, files: [] };

/**
 * Open WebUI sends its instructions, then `<context><source id="1" name="a.pdf">…</source></context>`, and then the
 * person's words.
 */
function fromOpenWebUi(text: string): Unpacked | undefined {
  const [start, end] = [text.search(/^<context>\s{0,9}<source[ >]/m), text.lastIndexOf("</context>")];
  if (start < 0 || end < start) return undefined;
  const passages = new Map<string, string[]>();
  for (const source of text
    .slice(start, end)
    .split(/<source(?=[ >])/)
    .slice(1)) {
    const tagEnd = source.search(/(?<=^|")>/);
    const attribute = (key: string) => new RegExp(` ${key}="([^"]*)"`).exec(source.slice(0, tagEnd))?.[1];
    const name = attribute("name") ?? `source ${attribute("id") ?? 1}`;
    if (!passages.has(name)) passages.set(name, []);
    passages.get(name)?.push(
      source
        .slice(tagEnd + 1)
        .trimEnd()
        .replace(/<\/source>$/, ""),
    );
  }
  const before = text.startsWith("### Task:") ? "" : text.slice(0, start);
  const after = text.slice(end + "</context>".length).trim();
  // Older versions also quote the words in a tag of their own.
  const [, quoted = "", repeated = after] = /^<user_query>(.*?)<\/user_query>(.*)$/s.exec(after) ?? [];
  const files = [...passages].map(([name, pieces]) => ({ name, text: pieces.join("\n\n") }));
  return { text: before + (repeated.trim() || quoted.trim()), files };
}

const UPLOADS_START = "Attached document(s):\n```md";

/** LibreChat's "Upload as text" sends one fenced block, in which each file follows a line `# "name"`. */
function fromLibreChatUpload(text: string): Unpacked | undefined {
  const start = text.indexOf(UPLOADS_START);
  if (start < 0) return undefined;
  const rest = text.slice(start + UPLOADS_START.length);
  // A file may hold fences of its own, but LibreChat puts a blank line before the one that ends the block.
  const end = [...rest.matchAll(/\n\n```$/gm)].at(-1)?.index ?? rest.lastIndexOf("\n```");
  if (end < 0) return undefined;
  const [, ...pieces] = rest.slice(0, end).split(/(?:^\n?|\n\n---\n\n)# "(.+)"\n/);
  const files = pieces.flatMap((name, at) => (at % 2 ? [] : { name, text: pieces[at + 1] ?? "" }));
  const words = text.slice(0, start) + rest.slice(end).replace(/^\n+```/, "");
  return files.length ? { text: words.trim(), files } : undefined;
}

/** LibreChat's file search puts `<file><filename>a.pdf</filename><context>…</context></file>` in a system message. */
function fromLibreChatSearch(text: string): Unpacked | undefined {
  const files = text.split("<filename>").flatMap((piece) => {
    const [, name, found] = /^([^<\n]+)<\/filename>\s*<context>(.*?)<\/context>/s.exec(piece) ?? [];
    return name && found
      ? { name, text: found.replace(/<\/?contextItem>|<!\[CDATA\[|\]\]>/g, "").replace(/^ +/gm, "") }
      : [];
  });
  return files.length ? { text, files } : undefined;
}
