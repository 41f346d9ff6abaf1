import * as server from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { startSandbox } from "./start.ts";

startSandbox({ "@modelcontextprotocol/server": server }, (build, transport) =>
  serveStdio(build, { transport }),
);
