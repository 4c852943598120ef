import { z } from "zod";
import { interleave } from "../documents/search/interleave.ts";
import type { Library } from "../documents/search/library.ts";
import { searchAttachments } from "../documents/search/search-attachments.ts";
import { type Tool, tool } from "./tool.ts";

export const SEARCH_TOOL = "search_documents";
const MAX_RESULTS = 5;

/** Lets a specialist search its own library, and the case's attachments. */
export const searchTool = (library: Library | undefined): Tool =>
  tool({
    name: SEARCH_TOOL,
    description: "Search your documents and the attached files for passages that are not yet in the evidence.",
    schema: z.object({ query: z.string().describe("A few words that the passage would contain, in its language") }),
    run: ({ query }, { attachments }) =>
      interleave([library?.search(query, MAX_RESULTS) ?? [], searchAttachments(attachments, query, MAX_RESULTS)]).slice(
        0,
        MAX_RESULTS,
      ),
  });
