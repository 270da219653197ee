// Installs llama.cpp from conda-forge and converts a small model for it, once, outside the project.
import { execFileSync } from "node:child_process";
import { existsSync, renameSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const FOLDER = process.env.LLAMA_FOLDER ?? join(homedir(), ".cache", "insula-llama");
// A build from before September 2026, which cannot compile a `maxLength` of 2,000.
const PACKAGES = ["llama.cpp=9222=cpu*", "gguf=0.17.1", "huggingface_hub", "sentencepiece"];
const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

export const program = (name: string) => join(FOLDER, "env", "bin", name);
export const GGUF = join(FOLDER, "model.gguf");

const run = (file: string, ...args: string[]) => execFileSync(file, args, { stdio: "inherit" });

export function setup(): void {
  const [env, source] = [join(FOLDER, "env"), join(FOLDER, "source")];
  if (!existsSync(program("llama-server")))
    run("micromamba", "create", "-y", "-q", "-p", env, "--override-channels", "-c", "conda-forge", ...PACKAGES);
  if (existsSync(GGUF)) return;
  run(program("hf"), "download", MODEL, ...FILES, "--local-dir", source, "--quiet");
  run(program("python"), "test/llama/to-gguf.py", source, `${GGUF}.part`);
  renameSync(`${GGUF}.part`, GGUF);
}
