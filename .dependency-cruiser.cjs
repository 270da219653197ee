/** What each folder of src/ may import besides itself and `events`. Imports point inward. */
const INWARD = {
  events: [],
  readers: ["sqlite"],
  sqlite: [],
  drives: [],
  secrets: [],
  extraction: [],
  noticing: ["extraction", "secrets"],
  gate: ["extraction", "noticing"],
  store: ["sqlite", "drives", "extraction", "noticing", "gate"],
  door: ["store", "extraction", "noticing", "gate", "secrets"],
  mind: ["store", "door", "drives", "extraction", "noticing", "gate", "secrets"],
  wire: ["door"],
  agents: ["mind", "wire"],
  sources: ["door", "mind", "readers", "settings", "sqlite", "wire"],
  channels: ["door", "mind", "wire"],
  models: ["extraction", "mind", "wire"],
  settings: ["drives", "mind"],
  "set-up": ["sources", "channels", "models", "wire", "settings", "run", "mind", "readers"],
  port: ["mind", "store", "door", "drives", "extraction"],
  server: ["port", "set-up", "channels", "run", "settings", "mind", "door", "drives", "extraction", "noticing", "gate"],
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
    "extraction",
    "noticing",
    "gate",
    "readers",
    "sqlite",
    "secrets",
  ],
  cli: [
    "set-up",
    "sources",
    "channels",
    "agents",
    "wire",
    "server",
    "settings",
    "run",
    "mind",
    "readers",
    "drives",
    "extraction",
    "noticing",
  ],
  library: ["run", "settings", "mind", "door", "drives"],
};

/**
 * The rooms (subfolders) of each folder, lowest first. A room reaches only those before it, even by way of a file
 * that lies beside them, so no circle can form.
 */
const ROOMS = {
  agents: "letta",
  channels: "telegram web-push",
  cli: "openclaw data fleet doctor daemon app mind today replay sources init connect",
  drives: "baselines timing waking owner",
  extraction: "encoding times",
  gate: "instructions",
  mind: `edges outbox health intake spend care learning choices turns chats listening second-opinion extracting judging
    loose-ends instructions delivery conversation memory waking agent-tools tools thinking`,
  models: "encoder",
  noticing: "openings linking plans",
  readers: "pdf markup calendar mail chats",
  run: "home daemon replay evals example fleet",
  server: "mcp routes web set-up",
  settings: "topics fleet",
  sources: "beeper calendar files mail",
  store: "migrations drives engines heard mind noticed said app keeping fleet",
};

const roomsOf = (folder) => ROOMS[folder].split(/\s+/);
const pathOf = (folder, rooms) => `^src/${folder}/(${rooms.join("|")})/`;

const TEST = "\\.test\\.ts$";

module.exports = {
  forbidden: [
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true },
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
    ...Object.keys(ROOMS).flatMap((folder) =>
      roomsOf(folder)
        .slice(0, -1)
        .map((room, index) => ({
          name: `${folder}/${room}-keeps-the-order-of-rooms`,
          severity: "error",
          from: { path: pathOf(folder, [room]), pathNot: TEST },
          to: { path: pathOf(folder, roomsOf(folder).slice(index + 1)), reachable: true },
        })),
    ),
    {
      name: "every-room-has-a-place",
      severity: "error",
      from: { path: "^src/[^/]+/[^/]+/", pathNot: Object.keys(ROOMS).map((folder) => pathOf(folder, roomsOf(folder))) },
      to: {},
    },
    {
      name: "routes-see-only-the-port",
      severity: "error",
      from: { path: "^src/server/", pathNot: TEST },
      to: { path: "^src/mind/(moment|access)\\.ts$" },
    },
    {
      name: "only-the-store-builds-queries",
      severity: "error",
      from: { path: "^src/", pathNot: ["^src/store/", TEST] },
      to: { path: ["^src/store/rows\\.ts$", "node_modules/kysely/"] },
    },
    {
      name: "decisions-are-pure",
      severity: "error",
      from: { path: "^src/(drives|gate|noticing|secrets)/", pathNot: TEST },
      to: { dependencyTypes: ["core"] },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
