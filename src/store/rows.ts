import type { DeleteQueryBuilder, DeleteResult, SelectQueryBuilder, UpdateQueryBuilder, UpdateResult } from "kysely";
import type { Store } from "./store.ts";
import type { Tables } from "./tables.ts";

// Every table has an `owner`, which Kysely cannot see through a type parameter. Any one table stands in for the rest.
const any = (table: keyof Tables) => table as "minds";

/** The owner's rows of a table. */
export const rowsOf = <Table extends keyof Tables>({ db, owner }: Store, table: Table) =>
  db.selectFrom(any(table)).where("owner", "=", owner) as unknown as SelectQueryBuilder<Tables, Table, object>;

export const changing = <Table extends keyof Tables>({ db, owner }: Store, table: Table) =>
  db.updateTable(any(table)).where("owner", "=", owner) as unknown as UpdateQueryBuilder<
    Tables,
    Table,
    Table,
    UpdateResult
  >;

export const removing = <Table extends keyof Tables>({ db, owner }: Store, table: Table) =>
  db.deleteFrom(any(table)).where("owner", "=", owner) as unknown as DeleteQueryBuilder<Tables, Table, DeleteResult>;
