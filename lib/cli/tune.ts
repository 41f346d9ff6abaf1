import { setFlagsFromString } from "node:v8";

/** Call it after the imports, as Node's own modules load slower under other flags. */
export function tuneForOneRun(): void {
  // A run is over before it gains from most of what Node 20 would optimise, which is a third of the
  // CPU time for a large API. This keeps to the hottest code. Later versions have a cheaper compiler.
  if (process.version.startsWith("v20.")) setFlagsFromString("--interrupt-budget=700000");
}
