import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { projectJsonSchema } from "../lib/project/json-schema.ts";
import { bundleCli } from "./bundle-cli.ts";
import { writeDeclarations } from "./declarations.ts";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");

rmSync(dist, { recursive: true, force: true });
await bundleCli(dist);
writeDeclarations(root, join(dist, "types"));
writeFileSync(
  join(dist, "mcp-project.schema.json"),
  `${JSON.stringify(projectJsonSchema(), null, 2)}\n`,
);
