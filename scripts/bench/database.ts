// One query on PostgreSQL, through a generated stdio server, its two peers and a minimal server.
import { join } from "node:path";
import { build } from "esbuild";
import { ADDRESS, sqlProject } from "../../lib/testing/projects/sql-project.ts";
import { buildProject } from "../../lib/testing/workspace.ts";
import { installOnce } from "../install-once.ts";
import type { Figures, Setup } from "./drive-database.ts";
import { runIsolated } from "./process.ts";
import type { Row } from "./report.ts";

const schema = `CREATE TABLE tracks (
  id int PRIMARY KEY, name text NOT NULL, composer text, milliseconds int NOT NULL, price numeric(10, 2) NOT NULL);`;
const rows = `INSERT INTO tracks
  SELECT n, 'Track number ' || n, 'Composer ' || n % 50, 200000 + n, 0.99 FROM generate_series(1, 5000) AS n;`;
const query = (after: string, limit: string): string =>
  `SELECT id, name, composer, milliseconds, price FROM tracks WHERE id > ${after} ORDER BY id LIMIT ${limit}`;

export async function* database(): AsyncIterable<Row> {
  await using built = await buildProject(
    await sqlProject({ engine: "postgres", schema }, { tracks: query(":after", ":limit") }),
  );
  const setup: Setup = {
    script: schema + rows,
    query: query("$1", "$2"),
    setting: ADDRESS,
    dir: built.dir,
    ours: join(built.dir, "dist/index.js"),
    floor: join(built.dir, "floor.js"),
    DBHub: join(
      await installOnce("@bytebase/dbhub@2.1.0"),
      "node_modules/@bytebase/dbhub/dist/index.js",
    ),
    Toolbox: join(
      await installOnce("@toolbox-sdk/server@1.12.0"),
      `node_modules/@toolbox-sdk/server-${process.platform}-${process.arch}/bin/toolbox`,
    ),
  };
  // As a generated project is built.
  await build({
    entryPoints: [join(import.meta.dirname, "plain-sql-server.js")],
    outfile: setup.floor,
    bundle: true,
    format: "esm",
    platform: "node",
    external: ["pg"],
  });

  type Measured = Record<"ours" | "floor" | "DBHub" | "Toolbox", Figures>;
  const { ours, floor, DBHub, Toolbox } = await runIsolated<Measured>("drive-database.ts", [
    JSON.stringify(setup),
  ]);
  const figures = [
    ["first", "Start to first SQL result", "ms", 0.2, undefined],
    ["one", "A SQL call of 1 row", "ms", undefined, undefined],
    ["call", "A SQL call of 100 rows", "ms", undefined, 1],
    ["thousand", "A SQL call of 1,000 rows", "ms", undefined, undefined],
    ["memory", "Memory after 1,000 SQL calls", "MB", undefined, 1],
  ] as const;
  for (const [key, what, unit, ofDBHub, ofToolbox] of figures) {
    yield { what, unit, ours: ours[key], against: ["DBHub", DBHub[key]], goal: ofDBHub };
    yield { what, unit, ours: ours[key], against: ["Toolbox", Toolbox[key]], goal: ofToolbox };
    yield { what, unit, ours: ours[key], against: ["SDK 2 and pg alone", floor[key]] };
  }
}
