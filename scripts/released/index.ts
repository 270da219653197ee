// Before a release: records what every later one must keep working. See test/released/released.test.ts.
import { writeStore } from "./store.ts";
import { writeSurface } from "./surface.ts";

const which = process.argv[2];
if (which !== "surface") await writeStore();
if (which !== "store") await writeSurface();
