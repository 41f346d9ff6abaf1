import { withInferred } from "../../behaviours/sql/fields.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import type { Database, Project, Query, Tool } from "../../project/types.ts";
import { inferQuery } from "../../sql/infer/infer.ts";
import { openCopy } from "../../sql/open.ts";
import { codeTool } from "./items.ts";

export const ADDRESS = "SHOP_DATABASE_URL";

/** A tool for each query, as the engine types it. The database is named "shop". */
export async function sqlProject(
  database: Pick<Database, "engine" | "schema" | "sampleRows">,
  queries: Record<string, string | Omit<Query, "databaseId">>,
): Promise<Project> {
  const opened = await openCopy(database);
  const tools: Tool[] = [];
  for (const [name, given] of Object.entries(queries)) {
    const query = { databaseId: "shop", ...(typeof given === "string" ? { sql: given } : given) };
    const verdict = await inferQuery(query.sql, opened);
    if ("mark" in verdict) throw new Error(`${name}: ${verdict.mark.message}`);
    const { code: _code, ...tool } = codeTool(name, "", { behaviour: "sql", query });
    tools.push(withInferred(tool, verdict.inferred));
  }
  await opened.instance.driver.close();
  return {
    ...emptyProject("shop"),
    settings: [{ id: "address", name: ADDRESS, description: "", required: true, secret: true }],
    databases: [{ id: "shop", name: "shop", addressSetting: "address", ...database }],
    tools,
  };
}

/** Own code with `shopDatabase` and `sql` in scope. */
export function databaseTool(name: string, body: string): Tool {
  const tool = codeTool(name, body);
  return {
    ...tool,
    code: `import { shopDatabase, sql } from "../../databases/shop.js";\n${tool.code}`,
  };
}
