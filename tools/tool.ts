import type { z } from "zod";
import type { Document, Passage } from "../contracts/document.ts";
import type { FactValues } from "../contracts/facts.ts";
import type { Finding } from "../contracts/opinion.ts";

export interface ReadOptions {
  /** False keeps the team's documents from the model, so that it answers from the case alone. */
  documents?: boolean;
  /** False keeps the requests, facts and attachments from the model, so that it answers from the documents alone. */
  case?: boolean;
}

/** What a tool knows of the task that called it. */
export interface ToolTask {
  /** The user's own words. */
  request: string;
  /** The case's earlier requests, oldest first. */
  earlierRequests: string[];
  /** The values of the team's facts: those that are known, and the defaults of the others. */
  facts: FactValues;
  /** The names among `facts` that hold a default, because the case does not give them. */
  assumed: string[];
  /** The names of the facts that the case may state, but that could not be read, or not wholly. */
  unread: string[];
  /** Every file attached to the case so far. */
  attachments: Document[];
  /** The passages of the team's shared documents and of the attachments that every specialist was given. */
  passages: Passage[];
  /**
   * Asks the model to read those passages and the request, and to answer `question` in the shape of `schema`. Use it to
   * copy figures out of a document, so that code can compute with them. It returns null if there is no model.
   */
  read<Value>(schema: z.ZodType<Value>, question: string, options?: ReadOptions): Promise<Value | null>;
  /** The day of the turn, as YYYY-MM-DD. */
  date: string;
  signal: AbortSignal;
  /**
   * The key is the same for every identical call in a turn, even after a retry or a crash. Use it to make a side effect
   * happen once.
   */
  key: string;
  /** The case's `context`. The model never sees it. */
  context: unknown;
  /** The verified name of whoever opened the case. Null if they did not sign in. */
  caller: string | null;
}

export interface Tool<Schema extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  /** A grounding tool first runs with `{}`, so all its arguments are optional. */
  schema: Schema;
  /**
   * True if the tool changes something outside Plenum. A call is then only proposed, and runs once a person approves
   * it.
   */
  writes?: boolean;
  /** Returns findings, best first. If it throws, the call fails, and both the model and the reader are told. */
  run(args: z.output<Schema>, task: ToolTask): Finding[] | Promise<Finding[]>;
}

/** Defines a tool, typing its arguments from its schema. */
export const tool = <Schema extends z.ZodType>(definition: Tool<Schema>): Tool<Schema> => definition;
