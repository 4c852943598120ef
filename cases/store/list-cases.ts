import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from "kysely";
import type { CasePage, CaseQuery } from "../../contracts/case-requests.ts";
import { enforceLimit } from "../../contracts/limits.ts";
import { type Caller, waysToOwn, waysToSee } from "./access.ts";
import { infoOf } from "./case-rows.ts";
import type { CaseRow, Database, Db, Tables } from "./database.ts";
import { queryTerms } from "./search-index.ts";

const DEFAULT_PAGE = 50;
const MAX_PAGE = 1000;
/** A search first looks among this many pages of the newest cases, step by step. That is enough for a common word. */
const NEAR_PAGES = [1, 4, 20];
/** A case's id, or at least its first eight characters. */
const ID_START = /^[\da-f]{8}(-[\da-f-]{0,27})?$/;
const ID_SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";

export async function listCases(database: Database, caller: Caller, filter: CaseQuery): Promise<CasePage> {
  // Each condition is queried on its own, since each has an index in the list's order. Given all in one query, the
  // database sorts every case that it finds.
  const ways = filter.mine ? waysToOwn(caller.name) : waysToSee(caller);
  const find = (count: number) =>
    database.read(async (db) => {
      const rows: CaseRow[] = [];
      for (const way of ways) rows.push(...(await findRows(db, database, way, filter, count)));
      return [...new Map(rows.map((row) => [row.key, row])).values()].sort((a, b) => b.key - a.key);
    });
  const { rows, next } = await pageOf(filter.limit, find);
  return { cases: rows.map(infoOf), next };
}

/** `find` gives at least the first `count` rows, if there are that many, highest key first. */
export async function pageOf<Row extends { key: number }>(
  asked = DEFAULT_PAGE,
  find: (count: number) => Promise<Row[]>,
) {
  const limit = Math.min(asked, MAX_PAGE);
  const found = await find(limit + 1);
  const rows = found.slice(0, limit);
  return { rows, next: found.length > limit ? String(rows.at(-1)?.key) : null };
}

type Query = SelectQueryBuilder<Tables, "cases", CaseRow>;

async function findRows(
  db: Db,
  database: Database,
  way: Expression<SqlBool>,
  filter: CaseQuery,
  count: number,
): Promise<CaseRow[]> {
  const { q = "", status, team, assignee, waitingActions, cursor } = filter;
  let query = db.selectFrom("cases").selectAll().where(way).orderBy("key", "desc").limit(count);
  if (assignee) query = query.where("assignee", "=", JSON.stringify(assignee.normalize("NFC")));
  // A literal, since only then does SQLite see that its partial index applies.
  if (waitingActions) query = query.where("waiting_actions", ">", sql.lit(0));
  if (status) query = query.where("status", "=", status);
  if (team) query = query.where("team", "=", JSON.stringify(team));
  if (cursor) query = query.where("key", "<", Number(cursor));
  enforceLimit("MAX_SEARCH_CHARACTERS", [...q].length, "The search");
  const rows = await findByTerms(db, database, query, queryTerms(q), count);
  const start = q.trim().toLowerCase();
  if (!ID_START.test(start)) return rows;
  const filledWith = (digit: string) => start + ID_SHAPE.slice(start.length).replaceAll("x", digit);
  const byId = await query.where("id", ">=", filledWith("0")).where("id", "<=", filledWith("f")).execute();
  return [...rows, ...byId];
}

async function findByTerms(db: Db, { holdsTerms }: Database, query: Query, terms: string[], count: number) {
  if (terms.length === 0) return query.execute();

  const matches = db.selectFrom("search").select("rowid").where(holdsTerms(terms));
  const keyAt = async (offset: number) => (await query.offset(offset).limit(1).executeTakeFirst())?.key ?? 0;
  const near: CaseRow[] = [];
  // The index is read over a range of keys, which holds everyone's cases. So each range is no wider than it has to be.
  let newest = await keyAt(0);
  for (const pages of NEAR_PAGES) {
    const past = await keyAt(count * pages);
    const inRange = matches.where("rowid", ">", past).where("rowid", "<=", newest);
    near.push(
      ...(await query.where("key", ">", past).where("key", "<=", newest).where("key", "in", inRange).execute()),
    );
    if (past === 0 || near.length >= count) return near;
    newest = past;
  }
  // This makes the database use the search index first. Postgres would otherwise scan case after case, which is slow
  // when two common words never occur together.
  return query.where("key", "in", sql<number>`(with found as materialized ${matches} select * from found)`).execute();
}
