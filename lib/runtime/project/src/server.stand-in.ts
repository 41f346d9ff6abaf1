import type { ServerDefinition } from "../../dispatch.ts";

/** Stands for the src/server.ts that is generated for each project. */
export declare const definition: ServerDefinition;
