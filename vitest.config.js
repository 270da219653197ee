import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { initdb } from "./test/peers/postgres.ts";

const FLEET = "src/run/fleet/*.test.ts";

/** The tests of the store and of the loop. What the noticer makes of words does not depend on the engine. */
const onBothEngines = readdirSync("src", { recursive: true })
  .map((file) => `src/${file}`)
  .filter((file) => /^src\/(store|mind|door)\/.*\.test\.ts$/.test(file))
  .filter((file) => /test\/(household|listening|model-server|stores)\.ts/.test(readFileSync(file, "utf8")));

const postgres = {
  name: "postgres",
  include: [FLEET, "test/released/stores.test.ts", ...onBothEngines],
  globalSetup: "test/postgres-setup.ts",
};
const sqlite = { name: "sqlite", include: ["{src,test,simulation,web}/**/*.test.ts"], exclude: [FLEET] };

// In CI nothing is skipped, so a missing PostgreSQL fails there.
const passes = initdb || process.env.CI ? [sqlite, postgres] : [sqlite];
if (passes.length === 1) console.warn("PostgreSQL is not installed, so the tests that need a real one are skipped.");

export default defineConfig({
  test: {
    projects: passes.map((test) => ({ extends: true, test })),
    // Far from every zone that a test names, so that code which reads the machine's zone fails everywhere.
    env: { TZ: "Pacific/Chatham" },
    // The default leaves a core free, which on two cores is half of them.
    maxWorkers: "100%",
    // A poll ends as soon as it holds, so a long limit costs nothing and spares a busy machine.
    expect: { poll: { timeout: 15_000 } },
    testTimeout: 180_000,
    hookTimeout: 60_000,
  },
});
