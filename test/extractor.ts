import { extractorHere } from "../src/run/extractors.ts";

/** The real extractor, which leaves the lock screen to the word list: a test of delivery should not turn on its guess. */
export const testExtractor = { ...extractorHere(), privacyOf: async () => 0 };
