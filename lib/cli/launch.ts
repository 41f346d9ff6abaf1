#!/usr/bin/env node
// The package's executable. To compile the commands would take a third of a small run, so the build
// leaves their bytecode beside them.
import type * as Fs from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";
import { bytecodePath } from "./bytecode.ts";

const require = createRequire(import.meta.url);
// An import would also load the streams and promises of node:fs.
const { existsSync, readFileSync } = require("node:fs") as typeof Fs;

const filename = require.resolve("./commands.cjs");
const bytecode = bytecodePath(filename);
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
script.runInThisContext()(require, import.meta.url);
