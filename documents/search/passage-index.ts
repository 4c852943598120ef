import Libsql from "libsql";
import type { Passage } from "../../contracts/document.ts";
import { termsOf } from "./terms-of.ts";

export const FIELDS = ["text", "source"] as const;
export type Field = (typeof FIELDS)[number];
export type Indexed = Pick<Passage, Field>;

/**
 * A word is indexed at most this many times in one passage. More would hardly change the score, and would slow searches
 * of tables.
 */
const MAX_REPEATS = 4;

/** The text is not stored. `termsOf` has split it already, so the tokenizer only has to split at spaces. */
const TABLES = `
  create virtual table terms using fts5(text, source, content = '', columnsize = 0, tokenize = ascii);
  create virtual table term_counts using fts5vocab(terms, col);
  create virtual table term_uses using fts5vocab(terms, instance);
  create table lengths (id integer primary key, text integer, source integer);`;

/**
 * An index of which passages hold which terms, kept in SQLite's FTS5. Passages are identified by the order in which
 * they were added.
 */
export class PassageIndex {
  readonly #database: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();
  #lengths: Record<Field, number[]> | undefined;

  /** Every thread that opens `file:/NAME?vfs=memdb` gets the same index, which is kept in memory only. */
  constructor(readonly address = ":memory:") {
    this.#database = new Libsql(address);
  }

  create(): this {
    this.#database.exec(TABLES);
    return this;
  }

  /** `first` is the position of the first of these passages. */
  add(passages: Indexed[], first = 0): this {
    const rows = passages.map(({ text, source }) => [...entryOf(text), ...entryOf(source)]);
    const values = [BigInt(first), JSON.stringify(rows)];
    for (const insert of [
      "insert into terms (rowid, text, source) select ? + key, value ->> 0, value ->> 2 from json_each(?)",
      "insert into lengths select ? + key, value ->> 1, value ->> 3 from json_each(?)",
    ]) {
      this.#prepare(insert).run(values);
    }
    return this;
  }

  /**
   * The number of distinct terms in each passage. The result is cached, so read it only after all passages have been
   * added.
   */
  get lengths(): Record<Field, number[]> {
    this.#lengths ??= this.#read(
      "select json_object('text', json_group_array(text), 'source', json_group_array(source)) from lengths",
    ) as Record<Field, number[]>;
    return this.#lengths;
  }

  /** Counts the passages that hold the term. */
  count(term: string): Partial<Record<Field, number>> {
    return this.#read("select json_group_object(col, doc) from term_counts where term = ?", term) as object;
  }

  /**
   * Returns the positions of the passages that hold the term. A position is repeated for each time that the term occurs
   * there.
   */
  uses(term: string, field: Field, limit: number): number[] {
    const uses = `select doc from term_uses where term = ? and col = ? limit ${limit}`;
    return this.#read(`select json_group_array(doc) from (${uses})`, term, field) as number[];
  }

  isSound(): boolean {
    return this.#read("select json_quote(quick_check) from pragma_quick_check") === "ok";
  }

  /**
   * SQLite writes a copy to the kind of storage that its connection uses. So saving to disk needs a second, ordinary
   * connection.
   */
  saveAs(path: string): void {
    const plain = new Libsql(":memory:");
    plain.prepare("attach ? as built").run([this.address]);
    plain.prepare("vacuum built into ?").run([path]);
    plain.exec("detach built");
  }

  /** Queries return one row of JSON, which is much faster to get out of SQLite than many rows. */
  #read(query: string, ...values: string[]): unknown {
    const [json] = this.#prepare(query).raw().get(values) as [string];
    return JSON.parse(json);
  }

  #prepare(query: string): Libsql.Statement {
    const statement = this.#statements.get(query) ?? this.#database.prepare(query);
    this.#statements.set(query, statement);
    return statement;
  }
}

function entryOf(text: string): [terms: string, length: number] {
  const repeats = new Map<string, number>();
  const kept = termsOf(text).filter((term) => {
    const count = (repeats.get(term) ?? 0) + 1;
    repeats.set(term, count);
    return count <= MAX_REPEATS;
  });
  return [kept.join(" "), repeats.size];
}
