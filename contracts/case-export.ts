import { z } from "zod";
import { Case } from "./case.ts";
import { Document } from "./document.ts";
import { CaseEvent } from "./event.ts";

/** The options that a case was opened with. Its later turns inherit them. */
export const CaseSetup = z.object({
  review: z.boolean().optional(),
  only: z.array(z.string()).optional(),
  decision: z.literal(false).optional(),
  context: z.unknown().optional(),
  /** The earlier exchanges of a chat whose history is stored by the client, oldest first. */
  chat: z.array(z.object({ request: z.string(), answer: z.string() })).optional(),
  thread: z.string().optional(),
});
export type CaseSetup = z.infer<typeof CaseSetup>;

/** A whole case as it is exported. An import rebuilds `turns` from `events`, and numbers the events from 1. */
export const CaseExport = Case.extend({
  format: z.literal("plenum-case/1"),
  setup: CaseSetup,
  events: z.array(CaseEvent),
  files: z.array(z.object({ document: Document, base64: z.string() })),
});
export type CaseExport = z.infer<typeof CaseExport>;
