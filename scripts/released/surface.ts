import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Command } from "commander";
import { program } from "../../src/cli/program.ts";
import { event } from "../../src/events/event.ts";
import { AGENT_TOOLS } from "../../src/mind/agent-tools/tools.ts";
import { createApp } from "../../src/server/app.ts";
import { SETTINGS } from "../../src/settings/all.ts";

const SNAPSHOT = "test/released/surface.txt";

async function exports(): Promise<string[]> {
  const manifest = JSON.parse(readFileSync("package.json", "utf8"));
  const types = readFileSync("src/library/api.ts", "utf8").matchAll(/^export (?:type|interface) (\w+)/gm);
  return [
    ...Object.keys(manifest.bin).map((name) => `bin ${name}`),
    ...Object.keys(await import("../../src/index.ts")).map((name) => `export ${name}`),
    ...[...types].map(([, name]) => `export type ${name}`),
  ];
}

const flagsOf = (command: Command, path: string): string[] => [
  `command ${path}`,
  ...command.options.flatMap(({ short, long }) =>
    [short, long].flatMap((flag) => (flag ? `flag ${path} ${flag}` : [])),
  ),
  ...command.commands.flatMap((under) => flagsOf(under, `${path} ${under.name()}`)),
];

/** No request is made, so nothing need stand behind the app. A parameter's name is no part of an address. */
const routes = (): string[] =>
  createApp({ stopping: new AbortController().signal } as Parameters<typeof createApp>[0])
    .routes.filter(({ path }) => !path.endsWith("*"))
    .map(({ method, path }) => `route ${method} ${path.replace(/:\w+/g, ":")}`)
    .filter((route) => route === "route ALL /mcp" || !route.startsWith("route ALL"));

const withFields = (name: string, fields: unknown) => [
  name,
  ...Object.keys(fields ?? {}).map((field) => `${name} ${field}`),
];

const tools = (): string[] =>
  Object.entries(AGENT_TOOLS).flatMap(([name, { input }]) => withFields(`tool ${name}`, input.shape));

/** All that the program offers, one thing a line. */
export async function publicSurface(): Promise<string[]> {
  const settings = Object.entries(SETTINGS).flatMap(([name, { env }]) => [name, ...env].map((one) => `setting ${one}`));
  const events = event.options.flatMap(({ shape }) => withFields(`event ${shape.type.value}`, shape));
  const all = [
    ...(await exports()),
    ...flagsOf(program, program.name()),
    ...routes(),
    ...tools(),
    ...settings,
    ...events,
  ];
  return [...new Set(all)].sort();
}

export const releasedSurface = (): string[] => readFileSync(SNAPSHOT, "utf8").trim().split("\n");

/** Adds what the manual now shows: each thing whose words all stand on one page. Read what it added, before you commit. */
export async function writeSurface(): Promise<void> {
  const files = readdirSync("docs").filter((name) => name.endsWith(".md") && name !== "architecture.md");
  const wordsOf = (text: string) => text.match(/[\w-]+/g) ?? [];
  const pages = ["README.md", ...files.map((name) => `docs/${name}`)].map(
    (path) => new Set(wordsOf(readFileSync(path, "utf8"))),
  );
  const isShown = (line: string) =>
    pages.some((page) =>
      wordsOf(line)
        .slice(1)
        .every((word) => page.has(word)),
    );
  const lines = [...new Set([...releasedSurface(), ...(await publicSurface()).filter(isShown)])].sort();
  writeFileSync(SNAPSHOT, `${lines.join("\n")}\n`);
  console.log(`Wrote ${SNAPSHOT}: ${lines.length} lines.`);
}
