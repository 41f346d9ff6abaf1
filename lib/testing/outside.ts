import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";

const { OUTSIDE_PACKAGES } = process.env;
if (!OUTSIDE_PACKAGES) throw new Error("Run this test with npm run test:outside.");

/** Code in or below this folder can import the packages that scripts/test-outside.ts installs. */
export const outsideFolder: string = OUTSIDE_PACKAGES;

export const requireOutside = createRequire(join(outsideFolder, "package.json"));

export const outsideBin = (name: string): string => join(outsideFolder, "node_modules/.bin", name);

/** Gives what a program prints. A failure carries it too. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const { stdout, stderr } = await promisify(execFile)(program, args, { cwd }).catch(
    (failure: { message: string; stdout: string }) => {
      throw new Error(failure.message + failure.stdout);
    },
  );
  return stdout + stderr;
}
