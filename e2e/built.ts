import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Page } from "@playwright/test";
import JSZip from "jszip";
import { installAndBuild, temporaryFolder, writeFiles } from "../lib/testing/workspace.ts";
import { downloadZip } from "./workbench.ts";

export async function unpacked(path: string) {
  const zip = await JSZip.loadAsync(readFileSync(path));
  const folder = await temporaryFolder();
  for (const entry of Object.values(zip.files)) {
    const text = await entry.async("string");
    await writeFiles(folder.dir, [{ path: entry.name, text: () => text }]);
  }
  return { ...folder, dir: join(folder.dir, basename(path, ".zip")) };
}

/** The page's download, unpacked, installed and built. */
export async function downloadAndBuild(page: Page) {
  const folder = await unpacked(await downloadZip(page));
  await installAndBuild(folder.dir);
  return folder;
}
