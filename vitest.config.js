import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,test,simulation,web}/**/*.test.ts"],
    // Far from every zone that a test names, so that code which reads the machine's zone fails everywhere.
    env: { TZ: "Pacific/Chatham" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
