import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { button, expect, test } from "./workbench.ts";

export const dialog = (page: Page) => page.getByRole("dialog");

export async function open(page: Page) {
  await page.goto("./");
  await button(page, "Import").waitFor();
}

export function fileWith(name: string, content: string | Uint8Array) {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Drops files or folders of the disk as the system does, which a scripted event cannot. */
export async function drop(page: Page, ...files: string[]) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
}

export async function finish(page: Page) {
  await button(dialog(page), "Import").click();
  await expect(dialog(page)).toBeHidden();
}
