import { expect, test } from "vitest";
import { sdkTargets } from "../../project/choices.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import { connect } from "../connect.ts";
import { codeTool, fields } from "../projects/items.ts";
import { buildProject, npm } from "../workspace.ts";

const text = { type: "string" };
const options = [
  fields({ id: text }),
  fields({ id: text, total: { type: "number" } }),
  fields({ id: text, "paid?": { type: "array", items: { ...text, format: "date-time" } } }),
];
const output = fields({ order: { type: "union", options }, day: { ...text, format: "date" } });
const code = `import type { Output } from "../../tools/orders_get.js";
const at = new Date("2027-01-02T10:30:00Z");
export default (): Output => ({ order: { id: "1", total: 2, paid: [at] }, day: at });
`;

test.each(sdkTargets)(
  "a client gets a union's fields, and Dates as text, on %s",
  async (target) => {
    const empty = emptyProject("orders-mcp-server");
    const tools = [{ ...codeTool("orders_get", "", { output }), code }];
    await using built = await buildProject({
      ...empty,
      server: { ...empty.server, target },
      tools,
    });
    await npm(built.dir, "run", "typecheck");
    await using connection = await connect(built.dir, { client: target });
    // A client checks a result against the listing that it has seen.
    await connection.client.listTools();
    const result = await connection.client.callTool({ name: "orders_get", arguments: {} });
    expect(result.structuredContent).toEqual({
      order: { id: "1", total: 2, paid: ["2027-01-02T10:30:00.000Z"] },
      day: "2027-01-02",
    });
  },
);
