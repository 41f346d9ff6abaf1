import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium, type LaunchOptions } from "@playwright/test";

const { env } = process;

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

const onPath = (programs: string[]): string[] =>
  (env.PATH ?? "").split(delimiter).flatMap((folder) => programs.map((name) => join(folder, name)));

const usualPlaces = [
  ...onPath(names),
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  ...[env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].flatMap((folder) =>
    ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].flatMap(
      (program) => (folder ? [join(folder, program)] : []),
    ),
  ),
];

function findBrowser(preferred: string[]): string {
  if (env.CHROME_PATH) {
    if (existsSync(env.CHROME_PATH)) return env.CHROME_PATH;
    throw new Error(`CHROME_PATH names ${env.CHROME_PATH}, which does not exist.`);
  }
  const own = chromium.executablePath();
  const found = [...onPath(preferred), ...usualPlaces, own].find((path) => existsSync(path));
  if (found) return found;

  const playwright = createRequire(import.meta.url).resolve("@playwright/test/cli");
  spawnSync(process.execPath, [playwright, "install", "--no-shell", "chromium"], {
    stdio: "inherit",
  });
  if (existsSync(own)) return own;
  throw new Error(
    "No browser was found, and Playwright could not download one. Install Chrome or Chromium " +
      "(on Debian: apt install chromium), or set CHROME_PATH to its program.",
  );
}

/** `preferred` names programs on the PATH to take before the usual ones. */
export function launchOptions(...preferred: string[]): LaunchOptions {
  return {
    executablePath: findBrowser(preferred),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  };
}
