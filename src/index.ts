import type * as Api from "./library/api.ts";

export { createDrives } from "./library/drives.ts";

// A program that wants only the drives loads no store.
export const openInsula: typeof Api.openInsula = async (options) =>
  (await import("./library/insula.ts")).openInsula(options);
