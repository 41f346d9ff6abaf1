import * as jsonSchema from "@cfworker/json-schema";
import type { Client, Tool, Transport } from "@modelcontextprotocol/client";
import * as re2js from "re2js";
import * as z from "zod";
import { $ZodObject } from "zod/v4/core";
import type * as server from "../../runtime/project/src/server.stand-in.ts";
import { setClock, setLocale } from "../../runtime/project/test/conditions.ts";
import type { SandboxApi } from "../messages.ts";
import { connectClient, send } from "./client.ts";
import { environment, installGlobals } from "./globals.ts";
import { importModule, packages } from "./modules.ts";
import { offered, startCounting } from "./page.ts";
import { setTimeZone } from "./time-zone.ts";

type Build = () => ReturnType<typeof server.createServer>;

/** `serve` does for a transport what the target's sdk-stdio.ts does for stdio. */
export function startSandbox(
  sdk: Record<string, object>,
  serve: (build: Build, transport: Transport) => unknown,
): void {
  // The sandbox forbids eval, with which Zod would otherwise speed itself up.
  z.config({ jitless: true });
  installGlobals();
  for (const [name, exports] of Object.entries({
    zod: z,
    "zod/v4": z,
    "zod/v4/core": { $ZodObject },
    "@cfworker/json-schema": jsonSchema,
    re2js,
    ...sdk,
  })) {
    packages.set(name, { ...exports, __esModule: true });
  }

  let connected: { client: Client; toolList?: string } | undefined;
  let running = new AbortController();

  /** Handlers keep their state through this: only the connection is new. */
  async function connect(toolList?: string): Promise<Client> {
    if (connected && (toolList ?? connected.toolList) === connected.toolList)
      return connected.client;
    await connected?.client.close();
    Object.assign(self, { BUILT_TOOL_LIST: toolList });
    const { createServer } = await importModule<typeof server>("src/server.ts");
    const client = await connectClient((transport) => serve(() => createServer(), transport));
    connected = { client, toolList };
    return client;
  }

  Object.assign(offered, {
    ping() {},
    setEnvironment: (variables) => void Object.assign(environment, variables),
    setConditions({ time, timeZone, locale }) {
      const own = new Intl.DateTimeFormat().resolvedOptions();
      if (timeZone !== own.timeZone || locale !== own.locale) setTimeZone(timeZone, locale);
      setLocale(locale);
      setClock(time);
    },
    async run({ call, tool, toolList }) {
      const { signal } = (running = new AbortController());
      startCounting();
      const client = await connect(toolList);
      const start = performance.now();
      const answer = await send(
        client,
        call,
        signal,
        tool ? (JSON.parse(tool) as Tool) : undefined,
      ).then(
        (result) => ({ result: JSON.stringify(result) }),
        ({ code, message }: Error & { code?: unknown }) => ({
          error: { code: typeof code === "number" ? code : undefined, message },
        }),
      );
      return { ...answer, milliseconds: performance.now() - start };
    },
    cancel: () => running.abort(),
  } satisfies SandboxApi);
}
