// Compiles the script that its argument names, for the Node that runs this.
import { readFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { bytecodePath } from "../lib/cli/bytecode.ts";

const filename = process.argv[2] as string;
// V8 would compile only the top level. The flag is put back first, as bytecode records the flags.
setFlagsFromString("--no-lazy");
const script = new Script(readFileSync(filename, "utf8"), { filename });
setFlagsFromString("--lazy");
writeFileSync(bytecodePath(filename), script.createCachedData());
