// Rewrites the table in docs/settings.md from the settings themselves.
import { readFileSync, writeFileSync } from "node:fs";
import { withSettingsTable } from "../src/settings/table.ts";

const PAGE = "docs/settings.md";
writeFileSync(PAGE, withSettingsTable(readFileSync(PAGE, "utf8")));
