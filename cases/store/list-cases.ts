import type { CasePage, CaseQuery } from "../../contracts/case-requests.ts";
import { infoOf } from "./case-rows.ts";
import type { Database } from "./database.ts";
import { queryTerms } from "./search-terms.ts";

const DEFAULT_PAGE = 50;
const MAX_PAGE = 1000;

export async function listCases(database: Database, filter: CaseQuery): Promise<CasePage> {
  const { q = "", status, team, cursor } = filter;
  const limit = Math.min(filter.limit ?? DEFAULT_PAGE, MAX_PAGE);
  const terms = queryTerms(q);
  const rows = await database.read((db) => {
    let query = db.selectFrom("cases").selectAll();
    if (status) query = query.where("status", "=", status);
    if (team) query = query.where("team", "=", JSON.stringify(team));
    if (cursor) query = query.where("key", "<", Number(cursor));
    if (terms.length) {
      query = query.where("key", "in", db.selectFrom("search").select("rowid").where(database.holdsTerms(terms)));
    }
    return query
      .orderBy("key", "desc")
      .limit(limit + 1)
      .execute();
  });
  const page = rows.slice(0, limit);
  return { cases: page.map(infoOf), next: rows.length > limit ? String(page.at(-1)?.key) : null };
}
