import { createRequire } from "node:module";
import { join } from "node:path";

/** The path of a file that ships in the package, wherever the code that asks was bundled to. */
export const shipped = (path: string): string =>
  join(createRequire(import.meta.url).resolve("insula/package.json"), "..", path);
