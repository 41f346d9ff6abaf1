// npm run bench -- [group ...] [--markdown] [--built]. docs/performance.md gives the method.
import { parseArgs } from "node:util";
import { buildCommandLine } from "../../lib/testing/command-line.ts";
import { npm } from "../../lib/testing/workspace.ts";
import { calls } from "./calls.ts";
import { database } from "./database.ts";
import { floor } from "./floor.ts";
import { commands, generate } from "./generate.ts";
import { page } from "./page/page.ts";
import { type Group, markdownTable, plainLine, type Row } from "./report.ts";
import { api, server } from "./server.ts";

const groups: Record<string, Group> = {
  server,
  api,
  calls,
  database,
  generate,
  floor,
  commands,
  page,
};

const { values, positionals } = parseArgs({
  options: { markdown: { type: "boolean" }, built: { type: "boolean" } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(groups, name));
if (unknown !== undefined) {
  console.error(`There is no group "${unknown}". Choose from: ${Object.keys(groups).join(", ")}.`);
  process.exit(1);
}

const commandLine = await buildCommandLine();
process.once("exit", () => commandLine.remove());
const rows: Row[] = [];
for (const [name, group] of Object.entries(groups)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  if (group === page && !values.built) await npm(".", "run", "build");
  for await (const row of group(commandLine)) {
    rows.push(row);
    console[values.markdown ? "error" : "log"](plainLine(row));
  }
}
if (values.markdown) console.log(markdownTable(rows));
