import { readEnv } from "../../environment.ts";
import { exitWith, prepareProcess } from "../../process.ts";
import { definition } from "./server.stand-in.ts";

prepareProcess(new URL("../.env", import.meta.url));

const transport = readEnv("TRANSPORT")?.trim().toLowerCase() ?? "stdio";
if (transport === "stdio") {
  const { serveOverStdio } = await import("../../stdio.ts");
  await serveOverStdio(definition);
} else if (transport === "http") {
  const { serveOverHttp } = await import("../../http.ts");
  serveOverHttp(definition);
} else {
  exitWith(`TRANSPORT is "${transport}". It must be stdio or http.`);
}
