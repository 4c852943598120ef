import { PlenumError } from "../contracts/errors.ts";
import type { StoredEvent, StreamOptions } from "./cases.ts";
import type { Context } from "./context.ts";
import { findRow } from "./store/case-rows.ts";
import { readEvents } from "./store/event-log.ts";

const EVENTS_PER_READ = 200;

/** With `until: "pause"`, the pauses that a case has already left behind do not count. */
export async function* streamEvents(
  { database, watch }: Context,
  id: string,
  { after = 0, signal }: StreamOptions,
  until: "pause" | "end",
): AsyncGenerator<StoredEvent> {
  const row = await database.read((db) => findRow(db, id));
  const lastToGive = until === "pause" && row.status !== "running" ? row.last_event : Infinity;
  const isNewPause = ({ id, event }: StoredEvent) =>
    event.type === "case.changed" && event.status !== "running" && id > row.last_event;

  let [given, stored] = [after, row.last_event];
  let ended = signal?.aborted ?? false;
  let failure: PlenumError | undefined;
  let wake = () => {};
  const end = () => {
    ended = true;
    wake();
  };
  const unsubscribe = watch.subscribe(row.key, (news) => {
    if (news === "gone") return end();
    if (news instanceof PlenumError) failure = news;
    else if (news.last_event > stored) stored = news.last_event;
    else return;
    wake();
  });
  signal?.addEventListener("abort", end);
  try {
    while (!ended && given < lastToGive) {
      if (given >= stored) {
        if (failure) throw failure;
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        continue;
      }
      const through = Math.min(stored, lastToGive, given + EVENTS_PER_READ);
      for (const each of await database.read((db) => readEvents(db, row.key, given, through))) {
        yield each;
        if (until === "pause" && isNewPause(each)) return;
      }
      given = through;
    }
  } finally {
    signal?.removeEventListener("abort", end);
    unsubscribe();
  }
}
