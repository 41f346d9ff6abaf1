import { prepareProcess } from "../../process.ts";
import { serveOverStdio } from "../../stdio.ts";
import { definition } from "./server.stand-in.ts";

prepareProcess(new URL("../.env", import.meta.url));
await serveOverStdio(definition);
