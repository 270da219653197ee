import type pg from "pg";

const MOST_HELD = 100;

/** A write that returns nothing, or a select of no columns, which is made for its lock or its effect. */
const needsNoAnswer = (text: string) =>
  /^(?:begin$|insert |update |delete |select from )/.test(text) && !text.includes(" returning ");

type Answer = Pick<pg.QueryResult, "rows"> & Partial<pg.QueryResult>;

/**
 * A round trip costs more than most of our statements do. So within a transaction, one that needs no answer is held
 * back, and goes out in order with the next that does. If a held one fails, that next one rejects with its error and
 * PostgreSQL undoes the transaction. A held write has no count of rows: ask with `returning`.
 * The client must be in pipeline mode.
 *
 * A step that fires a signal then makes 3 round trips in place of 7, and a fleet needs about a fifth less CPU for it.
 */
export function pipelining(client: pg.PoolClient): (statement: pg.QueryConfig) => Promise<Answer> {
  const held: pg.QueryConfig[] = [];
  let inTransaction = false;

  return async (statement) => {
    const { text } = statement;
    if (text === "begin") inTransaction = true;
    if (text === "commit" || text === "rollback") inTransaction = false;
    if (text === "rollback") held.length = 0;
    held.push(statement);
    if (inTransaction && held.length < MOST_HELD && needsNoAnswer(text)) return { rows: [] };

    const { stream } = client.connection;
    stream.cork();
    const answers = held.splice(0).map((one) => client.query(one));
    stream.uncork();
    return (await Promise.all(answers)).at(-1) as Answer;
  };
}
