// Each generator as its users run it. A generator gives the arguments for node that write `out`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CommandLine } from "../../lib/testing/command-line.ts";
import { installOnce } from "../install-once.ts";
import { BASE_URL } from "./inputs.ts";

export type Generator = (input: string, out: string) => string[];

export const PEER = "openapi-mcp-generator";

export function ourGenerator({ script }: CommandLine): Generator {
  const options = ["--all", "--base-url", BASE_URL];
  return (input, out) => [script, "generate", input, "--out", out, ...options];
}

export async function peerGenerator(): Promise<Generator> {
  const home = await installOnce(`${PEER}@4.0.1`);
  const script = join(home, "node_modules", PEER, "bin", `${PEER}.js`);
  return (input, out) => [script, "--input", input, "--output", out, "--base-url", BASE_URL];
}

export async function orvalGenerator({ home }: CommandLine): Promise<Generator> {
  const script = join(await installOnce("orval@8.48.0"), "node_modules/orval/dist/bin/orval.mjs");
  return (input, out) => {
    const config = join(home, "orval.config.mjs");
    const files = { target: join(out, "handlers.ts"), schemas: join(out, "http-schemas") };
    const output = { client: "mcp", mode: "single", baseUrl: BASE_URL, ...files };
    writeFileSync(config, `export default ${JSON.stringify({ api: { input, output } })};`);
    return [script, "--config", config];
  };
}
