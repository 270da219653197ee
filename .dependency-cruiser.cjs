/** What each folder of src/ may import besides itself and `events`. Imports point inward. */
const INWARD = {
  events: [],
  readers: ["sqlite"],
  sqlite: [],
  drives: [],
  secrets: [],
  extraction: [],
  noticing: ["secrets"],
  store: ["sqlite", "drives", "noticing"],
  door: ["store", "noticing", "secrets"],
  mind: ["store", "door", "drives", "noticing", "secrets"],
  wire: ["door"],
  agents: ["mind", "wire"],
  sources: ["mind", "readers", "settings", "sqlite", "wire"],
  channels: ["door", "mind", "wire"],
  models: ["mind", "wire"],
  settings: ["drives", "mind"],
  server: ["channels", "run", "settings", "mind", "store", "door", "drives"],
  run: [
    "sources",
    "models",
    "channels",
    "agents",
    "wire",
    "settings",
    "mind",
    "store",
    "door",
    "drives",
    "noticing",
    "readers",
    "sqlite",
  ],
  cli: ["sources", "channels", "agents", "wire", "server", "settings", "run", "mind", "readers", "drives", "noticing"],
  library: ["run", "settings", "mind", "door", "drives"],
};

const TEST = "\\.test\\.ts$";

module.exports = {
  forbidden: [
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    ...Object.entries(INWARD).map(([folder, allowed]) => ({
      name: `${folder}-points-inward`,
      severity: "error",
      from: { path: `^src/${folder}/`, pathNot: TEST },
      to: { path: "^src/", pathNot: `^src/(${[folder, "events", ...allowed].join("|")})/` },
    })),
    {
      name: "every-folder-has-a-place",
      severity: "error",
      from: { path: "^src/[^/]+/", pathNot: `^src/(${Object.keys(INWARD).join("|")})/` },
      to: {},
    },
    {
      name: "decisions-are-pure",
      severity: "error",
      from: { path: "^src/(drives|noticing|secrets)/", pathNot: TEST },
      to: { dependencyTypes: ["core"] },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
