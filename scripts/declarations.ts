import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";

const IMPORT = /(?<=from |import\()"([^"]+)"/g;

/** Writes the library's declarations, so that they need no other package. */
export function writeDeclarations(root: string, outdir: string): void {
  const emitted = mkdtempSync(join(tmpdir(), "declarations-"));
  try {
    const tsc = join(root, "node_modules/typescript/bin/tsc");
    const options = ["--project", join(root, "tsconfig.library.json"), "--outDir", emitted];
    execFileSync(process.execPath, [tsc, ...options], { stdio: ["ignore", 2, 2] });
    // The project's type is inferred from its Zod format, so Zod's declarations go along.
    cpSync(join(root, "node_modules/zod"), join(emitted, "zod"), {
      recursive: true,
      filter: (path) => !/[\\/](src|v3)$|\.(c?js|cts|json)$/.test(path),
    });
    copyReachable(emitted, outdir);
    cpSync(join(emitted, "zod/LICENSE"), join(outdir, "zod/LICENSE"));
  } finally {
    rmSync(emitted, { recursive: true });
  }
}

function copyReachable(from: string, to: string): void {
  const paths = new Set(["lib/index.d.ts"]);
  for (const path of paths) {
    const folder = posix.dirname(path);
    const text = readFileSync(join(from, path), "utf8").replace(IMPORT, (_, name: string) => {
      const local = name === "zod" ? posix.relative(folder, "zod/index.js") : name;
      if (!local.startsWith(".")) throw new Error(`${path} needs ${name}, which is not shipped.`);
      paths.add(posix.join(folder, local).replace(/\.[jt]s$/, ".d.ts"));
      return JSON.stringify(local.replace(/\.ts$/, ".js"));
    });
    mkdirSync(dirname(join(to, path)), { recursive: true });
    writeFileSync(join(to, path), text);
  }
}
