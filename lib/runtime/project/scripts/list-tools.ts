// tool-list.ts bundles this and runs it in a thread.
import { parentPort } from "node:worker_threads";
import { tools } from "../src/server.stand-in.ts";

const asJson = (list: object[]): string[] => list.map((tool) => JSON.stringify(tool));
const literal = (entries: Iterable<string>): string => JSON.stringify(`[${[...entries].join()}]`);

const whole = new Set(asJson(await tools.list()));
parentPort?.postMessage({
  BUILT_TOOL_LIST: literal(whole),
  // Each start reads both, so the second repeats nothing.
  BUILT_FRONT: literal(asJson(await tools.front()).filter((entry) => !whole.has(entry))),
});
