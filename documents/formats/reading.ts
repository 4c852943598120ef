import { PlenumError } from "../../contracts/errors.ts";

/** A stretch of a document. `place` is its page, headings or rows, and may be empty. */
export interface Section {
  place: string;
  text: string;
}

/** What the reader of one format gives. */
export interface Reading {
  sections: Section[];
  pages?: number;
  unreadPages?: number[];
}

export type Reader = (name: string, bytes: Uint8Array) => Reading | Promise<Reading>;

export const unreadable = (name: string, causeAndRemedy: string) =>
  new PlenumError("unreadable_document", `${name}: ${causeAndRemedy}`);
