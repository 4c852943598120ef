import { z } from "zod";
import { interleave } from "../documents/search/interleave.ts";
import type { Library } from "../documents/search/library.ts";
import { searchPassages } from "../documents/search/search-passages.ts";
import { type Tool, tool } from "./tool.ts";

export const SEARCH_TOOL = "search_documents";
const MAX_RESULTS = 5;

/** Lets a specialist search its own library, and the case's attachments. */
export const searchTool = (library: Library | undefined): Tool =>
  tool({
    name: SEARCH_TOOL,
    description: "Search your documents and the attached files for passages that are not yet in the evidence.",
    schema: z.object({ query: z.string().describe("A few words that the passage would contain, in its language") }),
    async run({ query }, { attachments, facts }) {
      const inLibrary = (await library?.search(query, MAX_RESULTS, facts)) ?? [];
      const inAttachments = await searchPassages(attachments, query, { limit: MAX_RESULTS });
      return interleave([inLibrary, inAttachments]).slice(0, MAX_RESULTS);
    },
  });
