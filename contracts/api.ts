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
  /** The name under which the caller decides. */
  caller: z.string(),
  /** A lead sees every case, and edits teams. With no tokens, everyone is one. */
  lead: z.boolean(),
  /** Whether this caller can make new teams here. */
  canCreateTeams: z.boolean(),
});
export type Status = z.infer<typeof Status>;

/** Those whom a case can be assigned to. Where the list is not `complete`, any other name is taken too. */
export const People = z.object({ people: z.array(z.string()), complete: z.boolean() });
export type People = z.infer<typeof People>;

/** What the model server offers. Where it cannot be asked, `error` says why and `models` holds the configured one. */
export const ModelList = z.object({ models: z.array(z.string()), error: Failure.nullable() });
export type ModelList = z.infer<typeof ModelList>;

export const Drawing = z.object({
  nodes: z.array(z.object({ id: z.string() })),
  edges: z.array(z.object({ source: z.string(), target: z.string() })),
});
export type Drawing = z.infer<typeof Drawing>;

/** Pass `id` to remove the document. An `upload` is then deleted from disk, as it is with its role. */
const RoleFile = DocumentInfo.extend({ id: z.string(), upload: z.boolean() });

/** `files` is what the role's `documents` hold. */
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
  /** What a role may name. One that is not `grounding` can only go in a role's `tools`. */
  tools: z.array(z.object({ name: z.string(), description: z.string(), grounding: z.boolean() })),
  /** The first edit copies a `built_in` team to `savedIn`. One defined in `code` cannot be edited. */
  origin: z.enum(["built_in", "folder", "code"]),
  /** The folder that edits go to. Null for a team defined in code. */
  savedIn: z.string().nullable(),
  /** It has the name of a built-in team, which comes back if this one is renamed or deleted. */
  replacesBuiltIn: z.boolean(),
  /** Changes with the team's settings, its roles and their documents. */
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

/** A key that is absent stays as it is. Null means the default: the server's model, or every peer. */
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

/** Without a `name`, one is made from the `title`, here and in a new team. */
export const NewSpecialist = SpecialistEdit.extend({ description: Text, prompt: Text }).refine(isNamed, UNNAMED);
export type NewSpecialist = z.infer<typeof NewSpecialist>;

/** A team starts from its first roles, from a copy of a served team with its tools and documents, or from both. */
export const NewTeam = SettingsEdit.extend({
  name: Name.optional(),
  description: Text,
  specialists: z.array(NewSpecialist).optional(),
  copyOf: Text.optional(),
}).refine(isNamed, UNNAMED);
export type NewTeam = z.infer<typeof NewTeam>;

export const TeamRename = z.strictObject({ name: Name });

/** The fields of a form of documents, beside its files. */
export const DocumentsForm = z.strictObject({ encoding: Text.optional() });

/** Null while none of the call's files is being read. */
export const UploadProgress = z.object({ progress: ReadProgress.nullable() });
export type UploadProgress = z.infer<typeof UploadProgress>;

export const FileQuery = z.object({ inline: z.stringbool().optional() });

/** `hash` is from the `team.hashes` of a turn. With it, a file that has changed since that turn is refused. */
export const DocumentQuery = FileQuery.extend({ hash: z.string().optional() });

export const SearchQuery = z.object({ q: Text });

/** Best first. */
export const SearchResult = z.object({ passages: z.array(Passage) });
export type SearchResult = z.infer<typeof SearchResult>;

export const ExportQuery = z.object({ format: z.enum(["markdown", "json"]).default("markdown") });

export const EventsQuery = z.object({ follow: z.stringbool().optional() });
