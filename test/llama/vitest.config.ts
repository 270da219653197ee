import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/llama/*.trial.ts"], globalSetup: "test/llama/set-up.ts", testTimeout: 30 * 60_000 },
});
