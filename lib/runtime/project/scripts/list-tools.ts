// tool-list.ts bundles this and runs it in a thread.
import { parentPort } from "node:worker_threads";
import { tools } from "../src/server.stand-in.ts";

const literal = (list: unknown): string => JSON.stringify(JSON.stringify(list));

parentPort?.postMessage({
  BUILT_TOOL_LIST: literal(await tools.list()),
  BUILT_FRONT: literal(await tools.front()),
});
