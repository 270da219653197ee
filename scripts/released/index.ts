// Before a release: records what every later one must keep working. See test/released.
import { writeStores } from "./store.ts";
import { writeSurface } from "./surface.ts";

const which = process.argv[2];
if (which !== "surface") await writeStores();
if (which !== "store") await writeSurface();
