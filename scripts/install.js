// Plain JavaScript with no packages, because it runs before any is installed.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));

const upToDate = Object.entries(read("package.json").devDependencies).every(([name, version]) => {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(manifest) && read(manifest).version === version;
});

if (!upToDate) {
  const flags = ["--include=dev", "--global=false", "--ignore-scripts"];
  execFileSync(process.execPath, [process.env.npm_execpath, "ci", ...flags], {
    stdio: ["ignore", 2, 2],
  });
}
