import { z } from "zod";
import { type Tool, tool } from "../tool.ts";
import { interleave } from "./interleave.ts";
import type { Library } from "./library.ts";
import { searchAttachments } from "./search-attachments.ts";

const MAX_RESULTS = 5;

/** Lets a specialist search its own library, and the case's attachments. */
export const searchTool = (library: Library | undefined): Tool =>
  tool({
    name: "search_documents",
    description: "Search your documents and the attached files for passages that are not yet in the evidence.",
    schema: z.object({ query: z.string().describe("A few words that the passage would contain, in its language") }),
    run: ({ query }, { attachments }) =>
      interleave([library?.search(query, MAX_RESULTS) ?? [], searchAttachments(attachments, query, MAX_RESULTS)]).slice(
        0,
        MAX_RESULTS,
      ),
  });
