import { readdirSync, readFileSync } from "node:fs";
import { split } from "shlex";

const FENCED = /^```(\w*)\n(.*?)^```$/gms;

/** GitHub's anchor for a heading. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

const found = (text, pattern) => [...text.matchAll(pattern)].map(([, part]) => part);

export function readPage(path) {
  const text = readFileSync(path, "utf8");
  const prose = text.replace(FENCED, "");
  return {
    path,
    prose,
    blocks: [...text.matchAll(FENCED)].map(([, language, code]) => ({ language, code })),
    spans: found(prose, /`([^`]+)`/g),
    links: found(prose, /\]\(([^)]+)\)/g),
    anchors: found(prose, /^#+ (.+)$/gm).map(anchorOf),
  };
}

export const README = readPage("README.md");
export const PAGES = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => readPage(`docs/${name}`));

// A quote or a backslash carries a command over a line's end. A comment, a pipe or a redirection ends its words.
const CALL = /(?:^|[;&|(] *)((?:\w+=\S+ +)*)insula((?: +(?:'[^']*'|"[^"]*"|\\\n|[^\s'"\\#<>|&;)])+)*)/gm;

/** Each call of `insula` in some shell code: its words, and whether variables are set for it. */
export const callsIn = (code) =>
  [...code.matchAll(CALL)].map(([, variables, rest]) => ({
    words: split(rest.replaceAll("\\\n", " ")),
    setsVariables: variables !== "",
  }));
