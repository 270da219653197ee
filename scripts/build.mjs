import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { build as buildApp } from "vite";

/**
 * Libraries that most commands load, and that come as hundreds of small files or as much that we never call.
 * Finding and compiling those costs more than a command's own work. Any other dependency is loaded as it is installed.
 */
const BUNDLED =
  /^(zod|kysely|commander|temporal-polyfill|hono|@hono\/.*|prom-client|@modelcontextprotocol\/server|ai|@ai-sdk\/.*|@openrouter\/.*|@pydantic\/genai-prices|rrule-temporal|imapflow|postal-mime|htmlparser2|jsonrepair)$/;

const IN_THE_APP = ["preact", "uqr", "@fontsource-variable/newsreader", "@fontsource-variable/instrument-sans"];

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

function licenceOf(folder) {
  const { name, version, license, repository } = manifestIn(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license}), ${repository?.url ?? repository}`, ...texts].join("\n\n");
}

/** zod lists its messages in sixty languages, as one object that no bundler can prune. */
const englishOnly = {
  name: "english-only",
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export { default as en } from "./en.js";' })),
};

/** The MCP server carries a copy of Ajv, to check the answers to questions that Insula never asks a client. */
const withoutAjv = {
  name: "without-ajv",
  setup: ({ onLoad }) =>
    onLoad({ filter: /modelcontextprotocol.server.dist.shimsNode\.mjs$/ }, () => ({
      contents: `export { default as process } from "node:process";
        export class DefaultJsonSchemaValidator {
          getValidator() { throw new Error("This build checks zod schemas only: see scripts/build.mjs."); }
        }`,
    })),
};

rmSync("dist", { recursive: true, force: true });

// Splitting keeps each `import()` lazy, so a command loads only the libraries that it needs.
const { metafile } = await build({
  entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts", extractor: "src/models/encoder/child.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(manifestIn(".").dependencies).filter((name) => !BUNDLED.test(name)),
  // Bundled CommonJS still calls `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  plugins: [englishOnly, withoutAjv],
  // Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  lineLimit: 160,
  metafile: true,
  logLevel: "warning",
});

await buildApp({ configFile: "web/vite.config.js" });
// A service worker is one classic script, at an address that never changes.
await build({ entryPoints: ["web/worker/worker.ts"], outdir: "dist/web", bundle: true, logLevel: "warning" });

// The one style sheet of a replay's page, which may ask for nothing else.
await build({
  entryPoints: ["web/styles/replay.css"],
  outdir: "dist",
  bundle: true,
  minify: true,
  loader: { ".woff2": "dataurl", ".svg": "dataurl" },
  logLevel: "warning",
});

copyFileSync("src/readers/pdf/pdf-process.mjs", "dist/pdf-process.mjs");
copyFileSync("src/library/api.ts", "dist/index.d.ts");

const bundled = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
const licences = [...new Set([...bundled, ...IN_THE_APP.map((name) => `node_modules/${name}`)])].sort().map(licenceOf);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", `${licences.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
