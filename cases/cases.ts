import type { People } from "../contracts/api.ts";
import type { AuditPage, AuditQuery } from "../contracts/audit.ts";
import type { Case, CaseInfo, CaseStatus } from "../contracts/case.ts";
import type { CaseExport, CaseSetup } from "../contracts/case-export.ts";
import type {
  ActionRequest,
  CasePage,
  CaseQuery,
  CaseRequest,
  CaseUpdate,
  DecisionRequest,
  TurnRequest,
} from "../contracts/case-requests.ts";
import type { Upload as SentFile } from "../contracts/document.ts";
import type { CaseEvent } from "../contracts/event.ts";
import type { TaskInput } from "../contracts/task.ts";
import type { ReadOptions } from "../documents/read-document.ts";
import type { Models } from "../model/model.ts";
import type { Team } from "../team-files/team.ts";
import type { Answered } from "./action-runner.ts";
import type { RecentCases } from "./recent-cases.ts";
import type { Caller } from "./store/access.ts";
import type { Deed } from "./store/audit-log.ts";
import type { Database } from "./store/database.ts";
import type { Watch } from "./watch.ts";

export interface CasesOptions {
  models: Models;
  /** Finds a case's team for each turn, or throws `unknown_team`. The name may come from an import: never take it for a path. */
  teams(name: string): Promise<Team>;
  /** Finds the team that `create` is given, where that may be a path. Default: `teams`. */
  teamToOpen?(nameOrPath: string): Promise<Team>;
  /** Default: `PLENUM_DATA_DIR`, else `.plenum`. */
  dataDir?: string;
  /** Postgres, in place of SQLite. Default: `PLENUM_DATABASE_URL`, unless `dataDir` is given. */
  databaseUrl?: string;
  /** True for a server: it also runs the cases that others left. Otherwise it runs only the turns that it starts. */
  adopt?: boolean;
  /** Default: `MAX_RUNNING_CASES`. */
  maxRunning?: number;
  /** Default: `MAX_QUEUED_CASES`. */
  maxQueued?: number;
  /** Whether people sign in to reach these cases. Default: whether `PLENUM_TOKENS` or `PLENUM_LEADS` is set. */
  hasSignIn?: boolean;
  /** Everyone whom a case can be assigned to, or null to take any name. Default: the names in `PLENUM_TOKENS`. */
  people?(): string[] | null | Promise<string[] | null>;
  /** Hears of failures that no caller is waiting for. */
  onError?(error: unknown, caseId?: string): void;
}

/** The settings and services that every method of `Cases` uses. */
export interface Context extends Required<Omit<CasesOptions, "dataDir" | "databaseUrl">> {
  database: Database;
  watch: Watch;
  recent: RecentCases;
  caller: Caller;
}

export interface Upload extends SentFile {
  /**
   * Set this to a reason to store the file without reading it. It is listed as unread, and does not count against
   * `MAX_UPLOAD_FILES`.
   */
  unread?: string;
}

/** `onProgress` and `signal` concern the reading of the files, which comes before the turn is stored. */
interface Submission extends Pick<ReadOptions, "onProgress" | "signal"> {
  files?: Upload[];
  /** A repeat with the same key starts nothing and gives the same case. With another request it is a `conflict`. */
  idempotencyKey?: string;
}

export interface NewCase extends CaseRequest, Submission, Pick<CaseSetup, "chat"> {
  /** False: never wait for a person, whatever the team says. */
  decision?: false;
  /** A caller's own label, such as an A2A context, by which `threads` finds the case again. */
  thread?: string;
}

export interface NewTurn extends TurnRequest, Submission {}

/** A case whose turn is stored and under way. The run shares `case`, so do not change it. */
export interface Started {
  case: Case;
  /** The turn's index. */
  turn: number;
  /** The id of the last event before this start: give it to `follow`. */
  after: number;
  /** The idempotency key was known, so nothing new was started. */
  repeated: boolean;
}

export interface ThreadQuery {
  team: string;
  id?: string;
  thread?: string;
  /** Only the cases that the caller opened, and those that belong to nobody. */
  opened?: boolean;
}

export interface ThreadCase {
  id: string;
  thread: string;
  /** The status in which each turn stands or was left, and since when. */
  turns: { status: CaseStatus; at: string }[];
}

export interface StoredEvent {
  /** Counts from 1 within a case. */
  id: number;
  event: CaseEvent;
}

export interface StreamOptions {
  /** Default 0: from the first event. */
  after?: number;
  /** Ends the stream, without an error. */
  signal?: AbortSignal;
}

/**
 * Every method throws a `PlenumError`: `not_found`, `conflict` from a state that does not allow it, `busy` past the
 * queue's bound or while draining, `storage_failed`. Callers validate outside input with contracts/case-requests.ts.
 */
export interface Cases {
  /**
   * Returns a view of the cases for one person. Cases that the person may not see are not found, and their actions are
   * recorded under their name. Without `as`, every case is visible and the name is "local".
   */
  as(caller: Caller): Cases;

  create(input: NewCase): Promise<Started>;
  followUp(id: string, input: NewTurn): Promise<Started>;
  /**
   * Continues a case that failed or was put on hold. Without `adopt`, it also continues one whose process died. A case
   * that was held while it awaited a decision only awaits it again.
   */
  resume(id: string): Promise<Started>;
  decide(id: string, decision: DecisionRequest & { by: string }): Promise<Case>;
  /** Approves or rejects an action of any turn. An approved one runs once, and has its outcome when this resolves. */
  answerAction(id: string, actionId: string, answer: ActionRequest): Promise<Answered>;
  hold(id: string): Promise<Case>;
  cancel(id: string): Promise<Case>;
  rename(id: string, title: string): Promise<Case>;
  /** Renames the case, assigns it, or does both in one step. */
  update(id: string, update: CaseUpdate): Promise<Case>;
  delete(id: string): Promise<void>;
  /** Keeps a team's cases with it when its folder is renamed or moved. `to.folder` is null where its name finds it. */
  moveTeam(from: { name: string; folder: string }, to: { name: string; folder: string | null }): Promise<void>;
  /** Puts an edit of a team in the audit log. */
  recordEdit(team: string, deed: Deed): Promise<void>;

  get(id: string): Promise<Case>;
  /** Returns the case without its turns, which is much quicker for a long case. */
  info(id: string): Promise<CaseInfo>;
  /** What the case was opened with, such as its `context`. */
  setup(id: string): Promise<CaseSetup>;
  /** Returns all that a task was sent, including the older memory that its stored record leaves out. */
  input(id: string, taskId: string): Promise<TaskInput>;
  /** The case, and the id of the last event that it reflects. */
  snapshot(id: string): Promise<{ case: Case; after: number }>;
  list(query?: CaseQuery): Promise<CasePage>;
  people(): Promise<People>;
  /** Reads the audit log, which says who did what. */
  audit(query?: AuditQuery): Promise<AuditPage>;
  /** The newest 2,000 of a team's cases that have a thread, newest first. */
  threads(query: ThreadQuery): Promise<ThreadCase[]>;
  /** The turn that an idempotency key started. */
  submitted(idempotencyKey: string): Promise<{ id: string; turn: number } | undefined>;
  /** `index` counts from 0 over the attachments of all turns. */
  attachment(id: string, index: number): Promise<Upload>;

  /** Stored events, then live ones, across turns. Ends on abort, on `close`, or when the caller loses the case. */
  events(id: string, options?: StreamOptions): AsyncIterable<StoredEvent>;
  /** As `events`, but ends once it has caught up with a case that is not running. */
  follow(id: string, options?: StreamOptions): AsyncIterable<StoredEvent>;
  /** Waits until the case is not running. */
  settled(id: string, signal?: AbortSignal): Promise<Case>;

  /** Holds all of the case's files in memory. */
  exportJson(id: string): Promise<CaseExport>;
  /** The same as JSON text, in pieces, for a case of any size. */
  exportStream(id: string): Promise<AsyncIterable<string>>;
  exportMarkdown(id: string): Promise<string>;
  /** Takes what `exportJson` gave, and keeps its id. A case that was running arrives on hold. */
  import(exported: unknown): Promise<Case>;
  /** The same from JSON text, with one file in memory at a time. */
  importStream(text: AsyncIterable<string>): Promise<Case>;

  /** Throws while draining, or if the database cannot store a case. A full queue does not count as a failure. */
  check(): Promise<void>;
  /** Takes no more turns, and waits up to `graceMs` for the running turns and actions. The other turns stay for the next process. */
  drain(graceMs: number): Promise<void>;
  /** Drains with no grace, ends every stream and closes the database. */
  close(): Promise<void>;
}
