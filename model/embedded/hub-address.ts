import { unescape as unescapeUrl } from "node:querystring";
import { PlenumError } from "../../contracts/errors.ts";

const NAME = String.raw`\w[\w.-]*`;
const FILE = String.raw`(?:${NAME}/)*\w[\w.+-]*\.gguf`;
/** Plenum's own form, the hub's `hf://`, a link, or a link with no scheme as Ollama writes it. */
const START = /^(?:hf:(?:\/\/)?|(?:https?:\/\/)?(?:www\.)?(?:huggingface|hf)\.co\/)/i;
/** What may follow the repository. The first that fits is taken. */
const ENDINGS = [
  `/(?:blob|resolve|tree)/(?<revision>${NAME})/(?<path>${FILE})`,
  `(?:@(?<revision>${NAME}))?/(?<path>${FILE})`,
  `(?:/tree/(?<revision>${NAME}))?`,
  `:(?<tag>${NAME})`,
].map((ending) => new RegExp(`^(?<repository>${NAME}/${NAME})${ending}$`, "i"));

/** A file of a repository, or else the one that the hub gives for a `tag` such as Q4_K_M. */
export interface HubAddress {
  repository: string;
  path?: string;
  /** Undefined for `main`, so that one file has one address however it is written. */
  revision?: string;
  tag?: string;
}

export const isHubAddress = (text: string): boolean => START.test(text);

export function parseHubAddress(text: string): HubAddress {
  const [place = "", query] = text.replace(START, "").split("?");
  // A repository's page names the file that was clicked in its query.
  const clicked = new URLSearchParams(query).get("show_file_info");
  const address = unescapeUrl(place).replace(/\/$/, "") + (clicked ? `/${clicked}` : "");
  const { repository, path, revision, tag } = ENDINGS.map((ending) => ending.exec(address)).find(Boolean)?.groups ?? {};
  if (repository) return { repository, path, tag, revision: revision === "main" ? undefined : revision };
  throw new PlenumError(
    "bad_settings",
    `PLENUM_MODEL is ${JSON.stringify(text)}, which is no model's address. Give the link to a GGUF file on the hub, ` +
      "hf:OWNER/REPOSITORY/FILE.gguf, or hf:OWNER/REPOSITORY:Q4_K_M for that quantisation.",
  );
}
