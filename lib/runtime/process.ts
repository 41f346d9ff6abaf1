import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { describeMissingSettings, readEnv } from "./environment.ts";
import { describeError } from "./secrets.ts";

/** Writes to the real stdout, which belongs to the protocol. */
export const writeStdout = process.stdout.write.bind(process.stdout);

export function prepareProcess(envFile: URL): void {
  // One stray console.log in a handler or a library would otherwise corrupt the stdio stream.
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // A promise that one handler forgot must not end every other call.
  process.on("unhandledRejection", (reason) =>
    console.error(`Unhandled rejection: ${describeError(reason)}`),
  );

  if (existsSync(envFile)) {
    const variables = parseEnv(new TextDecoder().decode(readFileSync(envFile))) as Record<
      string,
      string
    >;
    for (const [name, value] of Object.entries(variables))
      process.env[name] = readEnv(name) ?? value;
  }
  // The server starts all the same, because hosts hide why a server exited.
  for (const message of describeMissingSettings()) console.error(message);
}

export function exitWith(message: string): never {
  console.error(message);
  process.exit(1);
}
