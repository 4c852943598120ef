import { type Artifact, type Message, type Part, Role, type StreamResponse, type TaskStatus } from "@a2a-js/sdk";
import { enforceLimit } from "../../contracts/limits.ts";
import { dataOf, filesOf, isAtRest, isFinal, type SentFile, type State, stateOf, textsOf } from "../parts.ts";
import { areTokens, joinMessages, joinParts } from "./join-texts.ts";

export interface TaskListener {
  /** The pieces since the last `onReset` add up to the answer. */
  onText(text: string): void;
  onReset(): void;
  /** A data part of a progress message. */
  onProgress?(data: unknown): void;
}

export interface TaskResult {
  state: State;
  /** The text of its last status message. */
  note: string;
  /** The data parts and the files of its answer. */
  data: unknown[];
  files: SentFile[];
}

const ASIDE_NAME = /^(thoughts?|thinking|reasoning|progress|status|logs?|trace)$/i;
/** Google's ADK marks reasoning with `adk_thought`, and tool traffic with `adk_type`. */
const ASIDE_KEY = /(^|_)(thought|thinking|reasoning)$|^adk_type$/i;

const isAside = ({ metadata = {} }: Part | Artifact | Message) =>
  Object.entries(metadata).some(([key, value]) => ASIDE_KEY.test(key) && value);
const answerParts = (whole: Artifact | Message) => (isAside(whole) ? [] : whole.parts.filter((part) => !isAside(part)));

const textOf = (parts?: Part[]) => joinParts(textsOf(parts));
const keyOf = ({ content, filename }: Part) =>
  `${filename} ${content?.$case === "raw" ? content.value.toString("base64") : JSON.stringify(content)}`;
const otherThanText = (parts: Part[]) => parts.filter(({ content }) => content?.$case !== "text");

/** Puts a task's events together. The answer is its artifacts or, where they hold no text, its last message. */
export class TaskReader {
  taskId = "";
  state: State = "UNSPECIFIED";
  #note = "";
  /**
   * `#replies` holds the texts of messages that came on their own, and `#notes` those that came in a status or the
   * history.
   */
  readonly #replies: string[] = [];
  #notes: string[] = [];
  /** The data and files that came in messages. */
  #enclosed: Part[] = [];
  #endsInMessage = false;
  #shown = "";
  #latestId = "";
  readonly #artifacts = new Map<string, { text: string; enclosed: Part[]; aside: boolean }>();

  constructor(private readonly listener: TaskListener) {}

  get hasArtifacts(): boolean {
    return this.#artifacts.size > 0;
  }

  take({ payload }: StreamResponse): void {
    if (payload?.$case === "artifactUpdate") {
      this.taskId ||= payload.value.taskId;
      if (payload.value.artifact) this.#takeArtifact(payload.value.artifact, payload.value.append);
    } else if (payload?.$case === "statusUpdate") {
      this.taskId ||= payload.value.taskId;
      this.#takeStatus(payload.value.status);
    } else if (payload?.$case === "task") {
      this.taskId = payload.value.id;
      for (const artifact of payload.value.artifacts) if (artifact.parts.length) this.#takeArtifact(artifact, false);
      if (payload.value.history.some(({ role }) => role === Role.ROLE_AGENT)) this.#notes = [];
      for (const message of payload.value.history) this.#takeMessage(message, this.#notes);
      this.#takeStatus(payload.value.status);
    } else if (payload?.$case === "message") {
      this.#takeMessage({ ...payload.value, role: payload.value.role || Role.ROLE_AGENT }, this.#replies);
      if (!this.taskId) this.state = "COMPLETED";
    }
  }

  finish(): TaskResult {
    const answer = this.#replies.length
      ? joinMessages(this.#replies)
      : areTokens(this.#notes)
        ? this.#notes.join("")
        : this.#notes.findLast((note) => note.trim());
    if (this.state === "COMPLETED" && !this.#shown.trim()) this.#show(answer ?? "");
    const ofArtifacts = [...this.#artifacts.values()].flatMap(({ aside, enclosed }) => (aside ? [] : enclosed));
    // If there are artifacts, a status message's data is only progress, unless that status ends the task. Duplicates
    // are dropped below, since a snapshot of the task repeats what the stream has brought.
    const isAnswer = !this.#artifacts.size || (isFinal(this.state) && this.#endsInMessage);
    const ofMessages = this.#enclosed.filter((part) => isAnswer || filesOf([part]).length);
    const parts = [...new Map([...ofMessages, ...ofArtifacts].map((part) => [keyOf(part), part])).values()];
    return { state: this.state, note: this.#note, data: dataOf(parts), files: filesOf(parts) };
  }

  #takeStatus(status: TaskStatus | undefined): void {
    this.state = stateOf(status);
    this.#note = textOf(status?.message?.parts);
    this.#endsInMessage = Boolean(status?.message);
    if (!status?.message) return;
    this.#takeMessage({ ...status.message, role: status.message.role || Role.ROLE_AGENT }, this.#notes);
    if (isAtRest(this.state)) return;
    for (const data of dataOf(status.message.parts)) this.listener.onProgress?.(data);
  }

  #takeMessage(message: Message, texts: string[]): void {
    const parts = message.role === Role.ROLE_AGENT ? answerParts(message) : [];
    const text = textOf(parts);
    if (text) texts.push(text);
    // The data in a status message is progress, and the next status replaces it. Files are kept.
    if (texts === this.#notes && parts.length) this.#enclosed = this.#enclosed.filter((part) => filesOf([part]).length);
    this.#enclosed.push(...otherThanText(parts));
  }

  #takeArtifact(artifact: Artifact, append: boolean): void {
    // Some agents give each appended chunk an id of its own.
    const isStray = append && !artifact.name && !this.#artifacts.has(artifact.artifactId) && this.#latestId;
    const id = isStray ? this.#latestId : artifact.artifactId;
    const parts = answerParts(artifact);
    const before = this.#artifacts.get(id);
    const kept = append && before ? before : { text: "", enclosed: [] };
    // A snapshot holds each chunk that was streamed as a part of its own.
    const fused = textsOf(parts).join("");
    const text =
      !append && before?.text && fused.startsWith(before.text) && textsOf(parts).length > 1 ? fused : textOf(parts);
    const enclosed = otherThanText(parts);
    const aside = before?.aside || ASIDE_NAME.test(artifact.name);
    this.#artifacts.set(id, {
      text: kept.text + text,
      enclosed: enclosed.length ? [...kept.enclosed, ...enclosed] : kept.enclosed,
      aside,
    });
    enforceLimit("MAX_AGENT_ARTIFACTS", this.#artifacts.size, "the number of its artifacts");
    this.#latestId = id;
    if (aside || (!text && kept.text === (before?.text ?? ""))) return;
    if (append && this.#artifacts.size === 1) this.#append(text);
    else {
      const texts = [...this.#artifacts.values()].flatMap((each) => (each.aside || !each.text ? [] : each.text));
      this.#show([...new Set(texts)].join("\n\n"));
    }
  }

  #show(whole: string): void {
    if (!whole.startsWith(this.#shown)) {
      this.#shown = "";
      this.listener.onReset();
    }
    this.#append(whole.slice(this.#shown.length));
  }

  #append(text: string): void {
    this.#shown += text;
    if (text) this.listener.onText(text);
  }
}
