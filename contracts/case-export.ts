import { z } from "zod";
import { Case } from "./case.ts";
import { Document } from "./document.ts";
import { CaseEvent } from "./event.ts";

/** What a case was opened with, and its later turns inherit. */
export const CaseSetup = z.object({
  review: z.boolean().optional(),
  only: z.array(z.string()).optional(),
  decision: z.literal(false).optional(),
  context: z.unknown().optional(),
  /** What came before, in a chat that is kept elsewhere. Oldest first. */
  chat: z.array(z.object({ request: z.string(), answer: z.string() })).optional(),
  thread: z.string().optional(),
});
export type CaseSetup = z.infer<typeof CaseSetup>;

/** A whole case. An import rebuilds `turns` from `events`, whose ids count from 1. */
export const CaseExport = Case.extend({
  format: z.literal("plenum-case/1"),
  setup: CaseSetup,
  events: z.array(CaseEvent),
  files: z.array(z.object({ document: Document, base64: z.string() })),
});
export type CaseExport = z.infer<typeof CaseExport>;
