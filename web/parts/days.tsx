import type { ComponentChildren } from "preact";
import type { TimeFormats } from "../lib/time.ts";

interface DaysProps<Item> {
  items: Item[];
  clock: TimeFormats;
  keyOf(item: Item): string;
  /** Fills the dot beside an item's time. */
  marked?(item: Item): boolean;
  children(item: Item): ComponentChildren;
}

/** A notebook's page: a heading a day, and each item's time in the margin. */
export function Days<Item extends { at: string }>({ items, clock, keyOf, marked, children }: DaysProps<Item>) {
  const days = new Map<string, Item[]>();
  for (const item of items) {
    const date = clock.date(item.at);
    days.set(date, [...(days.get(date) ?? []), item]);
  }
  return (
    <div>
      {[...days].map(([date, ofDay]) => (
        <section class="day" key={date}>
          <h2>{date}</h2>
          <ol>
            {ofDay.map((item) => (
              <li key={keyOf(item)} class={marked?.(item) ? "marked" : undefined}>
                <time dateTime={item.at}>{clock.time(item.at)}</time>
                <div>{children(item)}</div>
              </li>
            ))}
          </ol>
        </section>
      ))}
    </div>
  );
}
