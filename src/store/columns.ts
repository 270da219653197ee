import type { Generated } from "kysely";

/** SQLite binds no booleans. */
export type SqlBoolean = 0 | 1;
export const flag = (value: boolean | undefined): SqlBoolean => (value ? 1 : 0);

export type Json = string;
export type Keyed<Columns> = Columns & { owner: string };
export type InOrder<Columns> = Keyed<Columns> & { seq: Generated<number> };
