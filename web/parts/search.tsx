import { useRef } from "preact/hooks";

const PAUSE_MS = 250;

/** Seeks once the typing has paused. */
export function Search({ label, seek }: { label: string; seek(words: string): void }) {
  const timer = useRef<number>(undefined);
  return (
    <input
      type="search"
      aria-label={label}
      placeholder="Search"
      maxLength={300}
      onInput={({ currentTarget: { value } }) => {
        clearTimeout(timer.current);
        timer.current = window.setTimeout(() => seek(value.trim()), PAUSE_MS);
      }}
    />
  );
}
