import { listenerRows } from "../../store/heard/listeners.ts";
import type { ConnectedEdges, Mind } from "../mind.ts";

/** `heardAt` is its last good poll; `failures` have come in a row since. */
export async function listenerHealth({
  store,
  listeners = [],
}: Pick<Mind, "store"> & Pick<ConnectedEdges, "listeners">) {
  const rows = await listenerRows(store);
  return listeners.map(({ name, fingerprint }) => {
    const row = rows.find((one) => one.name === name && one.fingerprint === fingerprint);
    return {
      name,
      heardAt: row?.heardAt ?? null,
      failures: row?.failures ?? 0,
      detail: row?.detail ?? null,
    };
  });
}
