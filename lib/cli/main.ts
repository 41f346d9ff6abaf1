#!/usr/bin/env node
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError } from "commander";
import manifest from "../../package.json" with { type: "json" };

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

const program = new Command(manifest.name)
  .description(manifest.description)
  .version(manifest.version);

program
  .command("serve")
  .description("Serve the page on this machine only.")
  .option("-p, --port <number>", "the port, or 0 for any free one", parsePort, 3210)
  .action(async ({ port }: { port: number }) => {
    const { serve } = await import("./serve.ts");
    // This file runs as dist/cli.js.
    const server = await serve(fileURLToPath(new URL("../out", import.meta.url)), port);
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    console.log(`MCP Server Generator is at ${url} (Ctrl+C stops it)`);
  });

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
