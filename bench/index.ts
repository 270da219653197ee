// npm run bench runs them all; npm run bench -- NAME runs one.
const BENCHMARKS: Record<string, () => Promise<void>> = {
  replay: async () => (await import("./replay.ts")).benchReplay(),
  beside: async () => (await import("./replay.ts")).benchBeside(),
  drives: async () => (await import("./drives.ts")).benchDrives(),
  "example-week": async () => (await import("./drives.ts")).benchExampleWeek(),
  "first-sync": async () => (await import("./first-sync.ts")).benchFirstSync(),
  mind: async () => (await import("./mind.ts")).benchMind(),
  app: async () => (await import("./app.ts")).benchApp(),
  fleet: async () => (await import("./fleet/steps.ts")).benchFleet(),
  "fleet-mail": async () => (await import("./fleet/mail.ts")).benchFleetMail(),
  daemon: async () => (await import("./daemon.ts")).benchDaemon(),
  ingest: async () => (await import("./scale/ingest.ts")).benchIngest(),
  million: async () => (await import("./scale/million.ts")).benchMillion(),
  year: async () => (await import("./scale/year.ts")).benchYear(),
  "everything-on": async () => (await import("./scale/everything-on.ts")).benchEverythingOn(),
};

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(BENCHMARKS)) {
  const benchmark = BENCHMARKS[name];
  if (!benchmark) throw new Error(`There is no benchmark "${name}". Use one of ${Object.keys(BENCHMARKS).join(", ")}.`);
  console.log(`\n## ${name}\n`);
  await benchmark();
}
