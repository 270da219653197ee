import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { DAY } from "../../src/events/time.ts";
import { inScratchFolder, mindIn, nthLine, rounded } from "./life.ts";

const A_DAY = 40;
const START_AT = Date.UTC(2026, 0, 1);
// Messages are kept 90 days, so by then all that fills up is full.
const FULL_ON_DAY = 120;
const FLAT_WITHIN = 1.05;

/** Lives a year, and looks at the heap and the store every two months. */
export const benchYear = (): Promise<void> =>
  inScratchFolder(async (home) => {
    setFlagsFromString("--expose-gc");
    const collect = runInNewContext("gc");
    const { world, database, close } = await mindIn(home, START_AT);
    const pragma = (name: string) => Number(database.pragma(name, { simple: true }));
    const rows = [];
    for (let day = 1; day <= 365; day += 1) {
      for (let line = 0; line < A_DAY; line += 1) {
        await world.receive([nthLine(day * A_DAY + line, world.now)]);
        await world.runThrough(world.now + DAY / A_DAY);
      }
      if (day === 360 || (day % 60 !== 0 && day !== 365)) continue;
      collect();
      const { heapUsed, rss } = process.memoryUsage();
      const storeMb = rounded((pragma("page_count") * pragma("page_size")) / 1e6);
      rows.push({ day, heapMb: rounded(heapUsed / 1e6), residentMb: rounded(rss / 1e6), storeMb });
    }
    await close();
    console.table(rows);
    const growth = (rows.at(-1)?.heapMb ?? Number.NaN) / (rows.find(({ day }) => day === FULL_ON_DAY)?.heapMb ?? 0);
    console.log(`The heap ends at ${rounded(growth)} times that of day ${FULL_ON_DAY}. Flat: ${growth <= FLAT_WITHIN}`);
  });
