import { signedOut } from "./api.ts";
import { cell } from "./cell.ts";

/** A cell that outlasts a reload, until the browser is signed out. */
export function storedCell<Value>(storage: Storage, key: string, empty: Value) {
  const stored = cell<Value>(JSON.parse(storage.getItem(key) ?? "null") ?? empty);
  stored.watch((value) => (value === empty ? storage.removeItem(key) : storage.setItem(key, JSON.stringify(value))));
  signedOut.watch((out) => out && stored.set(empty));
  return stored;
}
