import { z } from "zod";
import { DocumentInfo, Passage, ReadProgress } from "./document.ts";
import { Failure } from "./errors.ts";
import { Label, Name, Specialist, TeamSettings, TeamSnapshot } from "./team.ts";

export const ErrorBody = z.object({ error: Failure });
export type ErrorBody = z.infer<typeof ErrorBody>;

export const Status = z.object({
  /** Null when no model is configured. */
  model: z.string().nullable(),
  tokenRequired: z.boolean(),
  /** The name under which the caller's decisions are recorded. */
  caller: z.string(),
  /** A lead sees every case and can edit teams. On a server with no tokens, everyone is a lead. */
  lead: z.boolean(),
  /** Whether this caller can make new teams here. */
  canCreateTeams: z.boolean(),
});
export type Status = z.infer<typeof Status>;

/** The people whom a case can be assigned to. If the list is not `complete`, any other name is accepted too. */
export const People = z.object({ people: z.array(z.string()), complete: z.boolean() });
export type People = z.infer<typeof People>;

/**
 * The models that the model server offers. If it cannot be asked, `error` says why and `models` holds the configured
 * one.
 */
export const ModelList = z.object({ models: z.array(z.string()), error: Failure.nullable() });
export type ModelList = z.infer<typeof ModelList>;

export const Drawing = z.object({
  nodes: z.array(z.object({ id: z.string() })),
  edges: z.array(z.object({ source: z.string(), target: z.string() })),
});
export type Drawing = z.infer<typeof Drawing>;

/**
 * A specialist's document. Pass its `id` to remove it. If it is an `upload`, its file is deleted from disk when it is
 * removed or when the specialist is deleted.
 */
const RoleFile = DocumentInfo.extend({ id: z.string(), upload: z.boolean() });

/** `files` lists each file that the specialist's `documents` paths lead to. */
export const SpecialistView = Specialist.extend({ files: z.array(RoleFile) });
export type SpecialistView = z.infer<typeof SpecialistView>;

export const TeamView = z.object({
  name: z.string(),
  /** The names of `specialists`. */
  agents: z.array(z.string()),
  graph: Drawing,
  ...TeamSettings.shape,
  facts: TeamSnapshot.shape.facts,
  specialists: z.array(SpecialistView),
  /** The tools that a specialist may use. If `grounding` is false, the tool can only be listed under `tools`. */
  tools: z.array(z.object({ name: z.string(), description: z.string(), grounding: z.boolean() })),
  /** A `built_in` team is copied to `savedIn` on its first edit. A team that is defined in `code` cannot be edited. */
  origin: z.enum(["built_in", "folder", "code"]),
  /** The folder that edits go to. Null for a team defined in code. */
  savedIn: z.string().nullable(),
  /**
   * True if the team has the name of a built-in team. The built-in one comes back when this one is renamed or deleted.
   */
  replacesBuiltIn: z.boolean(),
  /** The version changes whenever the team's settings, its specialists or their documents do. */
  version: z.string(),
  error: z.null(),
});
export type TeamView = z.infer<typeof TeamView>;

/** A team that does not load. Its `agents` and `graph` are empty. */
export const BrokenTeam = TeamView.pick({ name: true, agents: true, graph: true }).extend({ error: Failure });
export type BrokenTeam = z.infer<typeof BrokenTeam>;

export const TeamList = z.object({ teams: z.array(z.union([TeamView, BrokenTeam])) });
export type TeamList = z.infer<typeof TeamList>;

export const TeamQuery = z.object({ review: z.stringbool().optional() });

const Text = z.string().trim().min(1, "must not be empty");
const Texts = z.array(Text);

/** An edit that replaces or deletes something gives the `version` that it was based on. */
export const EditQuery = z.object({ version: Text });

export const SettingsEdit = z
  .strictObject({
    title: Label.nullable(),
    description: Text,
    examples: Texts,
    order: Texts,
    route: TeamSettings.shape.route.unwrap(),
    review: z.boolean(),
    rounds: TeamSettings.shape.rounds.unwrap(),
    stances: Texts,
    labels: TeamSettings.shape.labels.unwrap(),
    decision: z.boolean(),
    summary: TeamSettings.shape.summary.unwrap(),
  })
  .partial();
export type SettingsEdit = z.infer<typeof SettingsEdit>;

/**
 * A key that is left out keeps its value. Null restores the default, which is the server's model for `model` and every
 * peer for `reviews`.
 */
export const SpecialistEdit = z
  .strictObject({
    name: Name,
    title: Label.nullable(),
    description: Text,
    prompt: Text,
    examples: Texts,
    grounding: Texts,
    tools: Texts,
    model: Text.nullable(),
    critic: z.boolean(),
    reviews: Texts.nullable(),
  })
  .partial();
export type SpecialistEdit = z.infer<typeof SpecialistEdit>;

const isNamed = ({ name, title }: { name?: string; title?: Label | null }) => Boolean(name ?? title);
const UNNAMED = { path: ["title"], error: "is required, unless there is a name" };

/** If a new specialist or team has no `name`, one is made from its `title`. */
export const NewSpecialist = SpecialistEdit.extend({ description: Text, prompt: Text }).refine(isNamed, UNNAMED);
export type NewSpecialist = z.infer<typeof NewSpecialist>;

/**
 * A new team needs its first `specialists`, or `copyOf`, or both. A copy includes the original's tools and documents.
 */
export const NewTeam = SettingsEdit.extend({
  name: Name.optional(),
  description: Text,
  specialists: z.array(NewSpecialist).optional(),
  copyOf: Text.optional(),
}).refine(isNamed, UNNAMED);
export type NewTeam = z.infer<typeof NewTeam>;

export const TeamRename = z.strictObject({ name: Name });

/** The fields that a form for uploading documents may have besides its files. */
export const DocumentsForm = z.strictObject({ encoding: Text.optional() });

/** `progress` is null while none of the request's files is being read. */
export const UploadProgress = z.object({ progress: ReadProgress.nullable() });
export type UploadProgress = z.infer<typeof UploadProgress>;

export const FileQuery = z.object({ inline: z.stringbool().optional() });

/** `hash` comes from a turn's `team.hashes`. If it is given, a file that has changed since that turn is refused. */
export const DocumentQuery = FileQuery.extend({ hash: z.string().optional() });

export const SearchQuery = z.object({ q: Text });

/** The best match comes first. */
export const SearchResult = z.object({ passages: z.array(Passage) });
export type SearchResult = z.infer<typeof SearchResult>;

export const ExportQuery = z.object({ format: z.enum(["markdown", "json"]).default("markdown") });

export const EventsQuery = z.object({ follow: z.stringbool().optional() });
