import { serveOverHttp } from "../../http.ts";
import { prepareProcess } from "../../process.ts";
import { definition } from "./server.stand-in.ts";

prepareProcess(new URL("../.env", import.meta.url));
serveOverHttp(definition);
