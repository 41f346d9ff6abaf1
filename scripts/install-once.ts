import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { hashText } from "../lib/hash.ts";
import { npm } from "../lib/testing/workspace.ts";

/** Installs packages that we do not depend on into a temporary folder, which later runs reuse. */
export async function installOnce(...specs: string[]): Promise<string> {
  const home = join(tmpdir(), "mcp-server-generator-tools", hashText(specs.join()));
  if (existsSync(home)) return home;
  await mkdir(dirname(home), { recursive: true });
  const staging = await mkdtemp(`${home}-`);
  await writeFile(join(staging, "package.json"), "{}");
  const quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"];
  await npm(staging, "install", ...specs, ...quietly);
  // Another run may have installed the same meanwhile.
  await rename(staging, home).catch(() => rm(staging, { recursive: true }));
  return home;
}
