import { useLayoutEffect, useState } from "preact/hooks";

/** A value that the whole app shares. A component that calls `use` is drawn again when it is set. */
export function cell<Value>(first: Value) {
  let value = first;
  const readers = new Set<(value: Value) => void>();
  return {
    get: () => value,
    set(next: Value): void {
      value = next;
      for (const reader of readers) reader(next);
    },
    watch: (reader: (value: Value) => void) => void readers.add(reader),
    use(): Value {
      const [, show] = useState(value);
      useLayoutEffect(() => {
        readers.add(show);
        show(value);
        return () => void readers.delete(show);
      }, []);
      return value;
    },
  };
}
