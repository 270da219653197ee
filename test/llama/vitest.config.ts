import { defineConfig } from "vitest/config";

export default defineConfig({
  root: "test/llama",
  test: { include: ["*.trial.ts"], globalSetup: "./set-up.ts", testTimeout: 30 * 60_000 },
});
