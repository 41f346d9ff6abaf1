// Preloaded into the command: FAULT="kill 7" or "full 7" strikes at its seventh change to the disk.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { constants } = require("node:os");

const [fault, at] = process.env.FAULT.split(" ");
let calls = 0;

for (const name of ["writeFileSync", "renameSync", "rmSync"]) {
  const original = fs[name];
  fs[name] = (path, ...rest) => {
    if (++calls !== Number(at)) return original(path, ...rest);
    if (name === "writeFileSync") original(path, rest[0].slice(0, rest[0].length / 2));
    if (fault === "kill") process.kill(process.pid, "SIGKILL");
    throw Object.assign(new Error("no space left on device"), { errno: -constants.errno.ENOSPC });
  };
}
syncBuiltinESMExports();
