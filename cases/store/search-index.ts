import type { Case } from "../../contracts/case.ts";
import type { Db } from "./database.ts";
import { indexTerms } from "./search-terms.ts";

/** What people wrote, and not the answers, which quote the same documents in case after case. */
function searchableText({ title, turns }: Case): string {
  const written = turns.flatMap(({ request, attachments, decision }) => [
    request,
    ...attachments.map(({ name }) => name),
    decision?.note ?? "",
  ]);
  return [title, ...written].join(" ");
}

export async function indexCase(db: Db, key: number, current: Case, before: Case): Promise<void> {
  const text = searchableText(current);
  const isNew = before.turns.length === 0;
  if (!isNew && text === searchableText(before)) return;
  const terms = indexTerms(text).join(" ");
  if (isNew) await db.insertInto("search").values({ rowid: key, terms }).execute();
  else await db.updateTable("search").set({ terms }).where("rowid", "=", key).execute();
}
