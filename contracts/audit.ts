import { z } from "zod";
import { CaseQuery } from "./case-requests.ts";

export const Act = z.enum([
  "case.followed_up",
  "case.decided",
  "case.assigned",
  "case.renamed",
  "case.held",
  "case.resumed",
  "case.canceled",
  "case.deleted",
  "action.approved",
  "action.rejected",
  "team.created",
  "team.changed",
  "team.renamed",
  "team.deleted",
  "specialist.added",
  "specialist.changed",
  "specialist.deleted",
  "document.added",
  "document.removed",
]);
export type Act = z.infer<typeof Act>;

/**
 * A record of who did what. It is kept after its case is deleted, so it holds only names and ids, and no text of the
 * case.
 */
export const AuditEntry = z.object({
  at: z.string(),
  by: z.string(),
  act: Act,
  /** Null for an edit of a team. */
  case: z.string().nullable(),
  team: z.string(),
  details: z.object({
    verdict: z.string().optional(),
    /** Null if the assignee was removed. */
    assignee: z.string().nullable().optional(),
    action: z.string().optional(),
    tool: z.string().optional(),
    specialist: z.string().optional(),
    /** The new name of a team or a specialist. */
    name: z.string().optional(),
    /** The names of the settings that an edit set. */
    fields: z.array(z.string()).optional(),
    files: z.array(z.string()).optional(),
  }),
});
export type AuditEntry = z.infer<typeof AuditEntry>;

export const AuditQuery = CaseQuery.pick({ team: true, cursor: true, limit: true }).extend({
  /** A case's id. It is required of every caller who is not a lead. */
  case: z.string().optional(),
});
export type AuditQuery = z.infer<typeof AuditQuery>;

/** The newest entry comes first. Pass `next` as the cursor to get the following page. */
export const AuditPage = z.object({ entries: z.array(AuditEntry), next: z.string().nullable() });
export type AuditPage = z.infer<typeof AuditPage>;
