import type { Event } from "../../events/event.ts";
import { openSqlite } from "../../sqlite/open.ts";

const BATCH = 500;

/** Events sorted on disk, so that files may come in any order and be of any size. */
export function staging() {
  const database = openSqlite("");
  database.pragma("journal_mode = OFF");
  database.exec("CREATE TABLE staged (at INTEGER, source TEXT, id TEXT, rank INTEGER, event TEXT); BEGIN");
  const insert = database.prepare("INSERT INTO staged VALUES (?, ?, ?, ?, ?)");

  return {
    add(event: Event): void {
      const json = JSON.stringify(event);
      // Of two copies of a message the fuller comes first, whichever file was. All else stays in file order.
      if (event.type === "message") insert.run(event.at, event.source, event.id, -json.length, json);
      else insert.run(event.at, "", "", 0, json);
    },

    /** In (`at`, `source`, `id`) order. The events of one instant come together, in batches. */
    *inOrder(): Generator<[Event, ...Event[]]> {
      database.exec("CREATE INDEX in_order ON staged (at, source, id, rank); COMMIT");
      const rows = database
        .prepare<[], string>("SELECT event FROM staged ORDER BY at, source, id, rank, rowid")
        .pluck();
      let batch: [Event, ...Event[]] | undefined;
      for (const row of rows.iterate()) {
        const event: Event = JSON.parse(row);
        if (batch?.[0].at === event.at && batch.length < BATCH) {
          batch.push(event);
        } else {
          if (batch) yield batch;
          batch = [event];
        }
      }
      if (batch) yield batch;
    },

    close: () => void database.close(),
  };
}
