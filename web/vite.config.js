import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";

const here = (path) => join(import.meta.dirname, path);

/** The daemon serves these as they are, and so never compresses anything itself. */
const gzipped = {
  name: "gzipped",
  generateBundle: {
    order: "post",
    handler(_, files) {
      for (const [name, { code, source }] of Object.entries(files))
        if (/\.(js|css)$/.test(name))
          this.emitFile({ type: "asset", fileName: `${name}.gz`, source: gzipSync(code ?? source, { level: 9 }) });
    },
  },
};

export default defineConfig({
  root: here("."),
  logLevel: "warn",
  plugins: [gzipped],
  build: {
    outDir: here("../dist/web"),
    emptyOutDir: true,
    // The content security policy takes no data: address.
    assetsInlineLimit: 0,
    rolldownOptions: { input: ["index.html", "screen.html", "hub.html"].map(here) },
  },
});
