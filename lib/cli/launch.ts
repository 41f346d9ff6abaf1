#!/usr/bin/env node
// The package's executable. Compiling the commands would take longer than a small run does, so the
// build leaves their bytecode beside them. Another version of Node ignores it and compiles.
import { createRequire } from "node:module";
import type * as Fs from "node:fs";
import { Script } from "node:vm";

const require = createRequire(import.meta.url);
// An import would also load the streams and promises of node:fs.
const { readFileSync } = require("node:fs") as typeof Fs;

const filename = require.resolve("./commands.cjs");
const script = new Script(readFileSync(filename, "utf8"), {
  filename,
  cachedData: readFileSync(`${filename}.cache`),
});
script.runInThisContext()(require, import.meta.url);
