import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "./serve.ts";

test("serves only its folder, on loopback, and says when the port is taken", async () => {
  const home = mkdtempSync(join(tmpdir(), "serve-"));
  const page = join(home, "out");
  mkdirSync(page);
  writeFileSync(join(page, "index.html"), "page");
  writeFileSync(join(home, "outside.txt"), "private");
  const server = await serve(page, 0);
  onTestFinished(() => {
    server.close();
    rmSync(home, { recursive: true });
  });

  const { address, port } = server.address();
  expect(address).toBe("127.0.0.1");
  expect(await (await fetch(`http://${address}:${port}/`)).text()).toBe("page");
  expect((await fetch(`http://${address}:${port}/..%2Foutside.txt`)).status).toBe(404);
  await expect(serve(page, port)).rejects.toThrow(`Port ${port} is already in use`);
});
