import { stableId } from "../../events/stable-id.ts";

/**
 * Makes ids for messages that have none, from their time and content. The same words twice at one time are two
 * messages. It remembers only the latest times, so memory stays flat.
 */
export function idMaker(): (time: string | number, ...content: string[]) => string {
  const REMEMBERED_TIMES = 16;
  const seen = new Map<string | number, Map<string, number>>();
  return (time, ...content) => {
    const atThatTime = seen.get(time) ?? new Map<string, number>();
    seen.set(time, atThatTime);
    const [oldest = time] = seen.keys();
    if (seen.size > REMEMBERED_TIMES) seen.delete(oldest);
    const id = stableId(time, ...content);
    const count = (atThatTime.get(id) ?? 0) + 1;
    atThatTime.set(id, count);
    return count === 1 ? id : `${id}-${count}`;
  };
}
